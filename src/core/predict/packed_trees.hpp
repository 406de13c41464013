// An ensemble's trees, laid out so that several can be walked at once without a branch.
//
// A row's inputs become bins first: a category's position, or an ordered value's rank among all
// thresholds of its feature. Every step then has the same form, and a leaf leads to itself.
#pragma once

#include <span>
#include <vector>

#include "core/model/model.hpp"
#include "core/predict/input.hpp"

namespace dt {

class PackedTrees {
public:
    using StepId = std::uint32_t;

    // `tested` are the features that are the inputs, and `input_of` is its inverse.
    PackedTrees(const Model& model, std::span<const std::uint32_t> tested,
                std::span<const std::uint32_t> input_of);

    [[nodiscard]] std::span<const StepId> roots() const { return roots_; }

    // Fills two bins for each input. An unknown is lowest in the first and highest in the second.
    void rank(std::span<const Input> inputs, std::uint32_t* bins) const;

    // Moves each step down to the row's leaf.
    void walk(const std::uint32_t* bins, std::span<StepId> steps) const;

    [[nodiscard]] StepId next(StepId id, const std::uint32_t* bins) const {
        const Step step = steps_[id];
        const std::uint32_t value = bins[step.bin];
        if (step.bits < 0) [[unlikely]] {
            return step.first_child +
                   (std::ranges::binary_search(lists_[-step.bits], value) ? 1 : 0);
        }
        const std::uint32_t bit = step.bits + (value & -std::uint32_t{step.bits > 0});
        return step.first_child + std::uint32_t{value > step.bound} +
               (bits_[bit / 32] >> bit % 32 & 1);
    }

    [[nodiscard]] bool is_leaf(StepId id) const { return steps_[id].first_child == id; }
    [[nodiscard]] StepId first_child(StepId id) const { return steps_[id].first_child; }
    [[nodiscard]] std::size_t input_at(StepId id) const { return steps_[id].bin / 2; }

    // Returns for each input how many values its first bin can have.
    [[nodiscard]] std::vector<std::size_t> value_counts() const;

    // What a leaf holds.
    [[nodiscard]] double number(StepId leaf) const { return numbers_[leaf]; }
    [[nodiscard]] std::span<const ClassWeight> shares(StepId leaf) const {
        return {shares_.data() + first_shares_[leaf], shares_.data() + first_shares_[leaf + 1]};
    }

private:
    // The row takes the second child if its bin is above the bound, or has its bit set.
    struct Step {
        std::uint32_t bin = 0;
        std::uint32_t bound = UINT32_MAX;
        StepId first_child = 0;
        std::int32_t bits = 0; // where its bits start; 0 for none; or, negated, one of `lists_`
    };

    void add_tree(const Model& model, const Tree& tree, std::span<const std::uint32_t> input_of);
    void add_categories(Step& step, std::span<const std::uint32_t> bins, std::size_t categories);

    struct Scale {
        const Feature* feature;
        std::vector<Point> thresholds; // ascending
    };
    std::vector<Scale> scales_; // for each input
    std::vector<StepId> roots_;
    std::vector<Step> steps_; // level by level, so that siblings are neighbours
    std::vector<std::uint32_t> bits_{0};
    std::vector<std::vector<std::uint32_t>> lists_{{}}; // where bits would take too much room

    std::vector<double> numbers_;
    std::vector<std::size_t> first_shares_{0};
    std::vector<ClassWeight> shares_;
};

} // namespace dt
