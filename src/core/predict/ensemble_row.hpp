// Combines the answers of an ensemble's trees for one row.
#pragma once

#include "core/predict/leaf_masks.hpp"

namespace dt {

// The model, its trees and their masks must outlive it. A result is valid until the next call.
class EnsembleRow {
public:
    EnsembleRow(const Model& model, const PackedTrees& trees, LazyMasks& masks);

    // Restricts a forest to these trees from now on, as an out-of-bag score needs.
    void ask_only(std::span<const std::uint32_t> trees);

    // Returns a forest's average probabilities or number, or a boosted model's margins.
    std::span<const double> outputs(std::span<const Input> inputs);

    // Gives each class's probability, or a regression's number as class 0.
    void estimate(std::span<const Input> inputs, std::vector<ClassWeight>& estimates);

    // Such a model chooses by the last row's margins, and others by probabilities.
    [[nodiscard]] bool chooses_by_margin() const { return !biases_.empty(); }
    [[nodiscard]] std::uint32_t highest_margin() const;

private:
    void find_leaves(const LeafMasks* masks);
    template <class Sum, std::size_t width, class NumberOf>
    void add_abreast(std::size_t first, NumberOf number_of);
    template <class NumberOf>
    void add_numbers(NumberOf number_of);
    void add_shares(std::size_t first, std::vector<double>& sums) const;

    const Model* model_;
    const PackedTrees* trees_;
    LazyMasks* masks_;
    std::vector<const PackedTrees::Packed*> voters_;
    std::vector<double> biases_;

    std::vector<std::uint32_t> bins_;
    std::vector<LeafMasks::Word> found_;
    std::vector<const PackedTrees::Step*> leaves_; // for each voter
    std::vector<double> outputs_;
    std::vector<double> scratch_;
};

} // namespace dt
