// Combines the answers of an ensemble's trees for one row.
#pragma once

#include "core/predict/leaf_masks.hpp"

namespace dt {

// The model, its trees and any masks must outlive it. A result is valid until the next question.
class EnsembleRow {
public:
    EnsembleRow(const Model& model, const PackedTrees& trees, const LeafMasks* masks,
                std::size_t inputs);

    // Of a forest. From now on only these have a say.
    void ask_only(std::span<const std::uint32_t> trees);

    // A forest's average for each class, or of the number; or boosting's margins.
    std::span<const double> outputs(std::span<const Input> inputs);

    // Each class's probability, or the number as class 0.
    void estimate(std::span<const Input> inputs, std::vector<ClassWeight>& estimates);

    // Otherwise the class follows from the probabilities. It is for the last row asked about.
    [[nodiscard]] bool chooses_by_margin() const { return !biases_.empty(); }
    [[nodiscard]] std::uint32_t highest_margin() const;

private:
    void add_shares(std::size_t first, std::vector<double>& sums) const;

    const Model* model_;
    const PackedTrees* trees_;
    const LeafMasks* masks_;
    std::vector<PackedTrees::StepId> roots_;
    std::vector<double> biases_;

    std::vector<std::uint32_t> slots_;
    std::vector<PackedTrees::StepId> leaves_;
    std::vector<double> outputs_;
    std::vector<double> scratch_;
};

} // namespace dt
