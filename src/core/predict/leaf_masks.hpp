// Finds a row's leaf in all of many small trees at once, without walking them.
//
// A tree's leaves are the bits of a word. Each value of an input rules some out, whatever the other
// inputs are, and one leaf is left when all have been applied. This is the idea of QuickScorer
// (Lucchese and others, 2015), with the words worked out ahead for every value.
#pragma once

#include "core/predict/packed_trees.hpp"

namespace dt {

class LeafMasks {
public:
    // The trees must be small, the inputs few, and the words must fit a fixed budget of memory.
    static bool suits(const Model& model, const PackedTrees& trees);

    explicit LeafMasks(const PackedTrees& trees);

    // Gives the same leaves as a walk from the roots.
    void find(const std::uint32_t* bins, std::vector<PackedTrees::StepId>& leaves) const;

private:
    using Word = std::uint32_t;
    static constexpr std::size_t most_leaves = 32;
    static constexpr std::size_t block = 16; // trees, whose words fill a cache line

    void add_tree(const PackedTrees& trees, std::size_t tree,
                  std::span<const std::size_t> value_counts);

    std::size_t trees_;
    std::size_t stride_;                      // the trees, rounded up to whole blocks
    std::vector<std::size_t> first_values_;   // where each input's values start
    std::vector<Word> words_;                 // for each value, then each tree
    std::vector<PackedTrees::StepId> leaves_; // for each tree, then each bit
};

} // namespace dt
