// An ensemble's trees in a compact form, which is all that predicting and explaining need.
//
// A row's inputs become bins first: a category's position, or an ordered value's rank among all
// thresholds of its feature. Every step then has the same form, so that several trees can be walked
// at once without a branch.
#pragma once

#include <span>
#include <vector>

#include "core/model/model.hpp"
#include "core/predict/input.hpp"

namespace dt {

class PackedTrees {
public:
    // The row takes the second child if its bin is above the bound, or has its bit set.
    struct Test {
        std::uint32_t bin;
        std::uint32_t bound;
    };
    // Where a leaf's classes lie in its tree's lists.
    struct Classes {
        std::uint32_t first;
        std::uint32_t count;
    };

    struct Step {
        union {
            Test test{0, UINT32_MAX};
            Classes classes;
            double number; // of a leaf, if the model holds numbers
        };
        std::uint32_t to_children = 0; // in steps; 0 at a leaf
        std::int32_t bits = 0; // where its bits start; 0 for none; or, negated, one of `lists_`

        [[nodiscard]] bool is_leaf() const { return to_children == 0; }
        [[nodiscard]] const Step* children() const { return this + to_children; }
        [[nodiscard]] std::uint32_t input() const { return test.bin / 2; }
    };

    // Each tree has memory of its own, so that adding one never copies the others.
    struct Packed {
        std::vector<Step> steps;    // Siblings are neighbours, and come after their parent.
        std::vector<double> covers; // each step's share of the weight of itself and its sibling
        std::vector<std::uint16_t> labels; // of the leaves' classes; ascending in each leaf
        std::vector<double> probabilities; // likewise
    };

    class Builder;

    [[nodiscard]] std::span<const Packed> trees() const { return trees_; }

    // The features that are the inputs, ascending.
    [[nodiscard]] std::span<const std::uint32_t> tested_features() const { return tested_; }

    // Fills two bins for each input. An unknown is lowest in the first and highest in the second.
    void rank(std::span<const Input> inputs, std::uint32_t* bins) const;

    // Moves each step down to the row's leaf.
    void walk(const std::uint32_t* bins, std::span<const Step*> steps) const;

    // The step must not be a leaf.
    [[nodiscard]] const Step* next(const Step* step, const std::uint32_t* bins) const {
        const std::uint32_t value = bins[step->test.bin];
        if (step->bits < 0) [[unlikely]] {
            return step->children() +
                   (std::ranges::binary_search(lists_[-step->bits], value) ? 1 : 0);
        }
        const std::uint32_t bit = step->bits + (value & -std::uint32_t{step->bits > 0});
        return step->children() + std::uint32_t{value > step->test.bound} +
               (bits_[bit / 32] >> bit % 32 & 1);
    }

    // Returns for each input how many values its first bin can have.
    [[nodiscard]] std::vector<std::size_t> value_counts() const;

    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    struct Scale {
        bool is_ordered;
        std::size_t categories;
        std::vector<Point> thresholds; // ascending
        std::vector<Key> keys;         // of the thresholds, then at least one highest key
    };
    std::vector<Scale> scales_; // for each input
    std::vector<std::uint32_t> tested_;
    std::vector<Packed> trees_;
    std::vector<std::uint32_t> bits_{0};
    std::vector<std::vector<std::uint32_t>> lists_{{}}; // where bits would take too much room
    std::size_t bytes_ = 0;
};

// Takes the trees one at a time. The inputs and the thresholds' ranks are known only at the end, so
// until then a step has its feature, and its threshold's number in order of appearance.
class PackedTrees::Builder {
public:
    // The model must outlive the builder, which does not look at its trees.
    explicit Builder(const Model& model);

    void add(const Tree& tree);
    [[nodiscard]] std::size_t bytes() const { return packed_.bytes_; }
    [[nodiscard]] PackedTrees finish() &&;

private:
    struct Tested {
        ModelDictionary numbers;
        std::vector<Point> thresholds;
    };

    void add_leaf(const Node& node, Step& step);
    void add_test(const Tree& tree, const Node& node, std::span<const NodeId, 2> children,
                  Step& step);
    void add_categories(Step& step, std::size_t categories);
    std::uint32_t number_of_threshold(Tested& feature, Point threshold);

    const Model* model_;
    PackedTrees packed_;
    std::vector<std::optional<Tested>> features_;

    // These serve one tree or one step at a time.
    std::vector<std::uint32_t> step_of_node_;
    std::vector<std::uint16_t> labels_;
    std::vector<double> probabilities_;
    std::vector<std::uint32_t> second_bins_;
};

} // namespace dt
