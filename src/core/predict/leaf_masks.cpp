#include "core/predict/leaf_masks.hpp"

#include <array>
#include <bit>
#include <numeric>

#include "core/base/interrupts.hpp"

namespace dt {

// Masking one input costs far less per tree than a walk does, but many inputs add up.
bool LeafMasks::suits(const Model& model, const PackedTrees& trees) {
    constexpr std::size_t most_words = std::size_t{8} << 20;
    constexpr std::size_t most_inputs = 128;
    const std::vector<std::size_t> counts = trees.value_counts();
    const std::size_t values = std::accumulate(counts.begin(), counts.end(), std::size_t{0});
    return counts.size() <= most_inputs && values * (model.trees.size() + block) <= most_words &&
           std::ranges::all_of(
               model.trees, [](const Tree& tree) { return tree.nodes.size() < 2 * most_leaves; });
}

LeafMasks::LeafMasks(const PackedTrees& trees)
    : trees_(trees.roots().size()), stride_((trees_ + block - 1) / block * block),
      leaves_(trees_ * most_leaves) {
    const std::vector<std::size_t> counts = trees.value_counts();
    std::size_t values = 0;
    for (const std::size_t count : counts) {
        first_values_.push_back(std::exchange(values, values + count));
    }
    words_.assign(values * stride_, ~Word{0});
    for (std::size_t tree = 0; tree < trees_; ++tree) {
        check_interrupts();
        add_tree(trees, tree, counts);
    }
}

void LeafMasks::add_tree(const PackedTrees& trees, std::size_t tree,
                         std::span<const std::size_t> value_counts) {
    using StepId = PackedTrees::StepId;
    const StepId root = trees.roots()[tree];
    StepId end = root + 1;
    for (StepId id = root; id < end; ++id) {
        end += trees.is_leaf(id) ? 0 : 2;
    }
    std::array<Word, 2 * most_leaves> below{}; // each step's leaves
    std::vector<std::uint32_t> bins(2 * value_counts.size());
    std::size_t bit = 0;
    for (StepId id = end; id-- > root;) {
        if (trees.is_leaf(id)) {
            leaves_[tree * most_leaves + bit] = id;
            below.at(id - root) = Word{1} << bit++;
            continue;
        }
        const StepId first = trees.first_child(id);
        below.at(id - root) = below.at(first - root) | below.at(first + 1 - root);
        const std::size_t input = trees.input_at(id);
        for (std::uint32_t value = 0; value < value_counts[input]; ++value) {
            bins[2 * input] = value;
            bins[2 * input + 1] = value == 0 ? UINT32_MAX : value;
            const StepId ruled_out = trees.next(id, bins.data()) == first ? first + 1 : first;
            words_[(first_values_[input] + value) * stride_ + tree] &= ~below.at(ruled_out - root);
        }
    }
}

void LeafMasks::find(const std::uint32_t* bins, std::vector<PackedTrees::StepId>& leaves) const {
    leaves.assign(stride_, ~Word{0});
    for (std::size_t input = 0; input < first_values_.size(); ++input) {
        const Word* words = &words_[(first_values_[input] + bins[2 * input]) * stride_];
        for (std::size_t first = 0; first < stride_; first += block) {
            std::array<Word, block> left; // a copy, which nothing can alias
            std::copy_n(words + first, block, left.begin());
#pragma GCC unroll 16
            for (std::size_t i = 0; i < block; ++i) {
                leaves[first + i] &= left[i];
            }
        }
    }
    leaves.resize(trees_);
    for (std::size_t tree = 0; tree < trees_; ++tree) {
        leaves[tree] = leaves_[tree * most_leaves + std::countr_zero(leaves[tree])];
    }
}

} // namespace dt
