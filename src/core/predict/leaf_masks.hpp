// Finds a row's leaf in all of many small trees at once, without walking them.
//
// A tree's leaves are bits: part of a word, one word or a few. Each value of an input rules some
// out, whatever the other inputs are, and one leaf is left when all have been applied. This is the
// idea of QuickScorer (Lucchese and others, 2015), with the words worked out ahead for every value.
#pragma once

#include <array>
#include <atomic>
#include <memory>

#include "core/predict/packed_trees.hpp"

namespace dt {

class LeafMasks {
public:
    using Word = std::uint32_t;
    static constexpr std::size_t word_leaves = 32;
    static constexpr std::size_t most_leaves = 8 * word_leaves;
    static constexpr std::size_t most_inputs = 128;

    // The trees must be small, the inputs few, and the words must fit a fixed budget of memory.
    static bool suits(const PackedTrees& trees);
    static std::size_t bytes_for(const PackedTrees& trees);

    // The trees must outlive the masks.
    explicit LeafMasks(const PackedTrees& trees);

    // Gives each tree a word, which stands for the leaf that a walk from its root would reach.
    void find(const std::uint32_t* bins, std::vector<Word>& found) const;

    [[nodiscard]] const PackedTrees::Step& leaf(std::size_t tree, Word found) const {
        return *leaves_[place(tree, found)];
    }
    // The leaf's number, from a table that is smaller than the trees.
    [[nodiscard]] double number(std::size_t tree, Word found) const {
        return numbers_[place(tree, found)];
    }

private:
    static constexpr std::size_t line_words = 16;
    struct alignas(64) Line { // of the cache
        std::array<Word, line_words> words;
    };

    // Reading the masks is most of a row's work, so shallow trees share their words.
    struct Layout {
        explicit Layout(const PackedTrees& trees);

        std::size_t bits;   // for each tree
        std::size_t words;  // for each tree, or 1 if it has less
        std::size_t shares; // the trees in each word
        std::size_t stride; // the lines that have a word, or a share, for each tree

        [[nodiscard]] std::size_t width() const { return stride * line_words; }
    };

    [[nodiscard]] std::size_t place(std::size_t tree, Word found) const {
        return tree * layout_.bits + (layout_.words == 1 ? __builtin_ctz(found) : found);
    }
    void number_leaves(std::vector<Word>& found) const;
    void spread_shares(std::vector<Word>& found) const;
    void add_tree(const PackedTrees& trees, std::size_t tree,
                  std::span<const std::size_t> value_counts);

    Layout layout_;
    std::vector<std::size_t> first_values_; // where each input's values start
    std::vector<Line> lines_;               // for each value, then each word, then each tree

    // For each tree, then each bit.
    std::vector<const PackedTrees::Step*> leaves_;
    std::vector<double> numbers_;
};

// Masks are many times the size of their trees, and take as long to make as many rows take to walk.
// So they are made only after those rows, and those of a process share an eighth of its memory
// limit. Threads may share this.
class LazyMasks {
public:
    explicit LazyMasks(const PackedTrees& trees);
    LazyMasks(const LazyMasks&) = delete;
    LazyMasks& operator=(const LazyMasks&) = delete;
    ~LazyMasks();

    // Counts a row, and returns null if it must be walked.
    const LeafMasks* for_row() {
        const LeafMasks* masks = ready_.load(std::memory_order_acquire);
        return masks != nullptr ? masks : count_row();
    }

private:
    const LeafMasks* count_row();

    const PackedTrees* trees_;
    std::size_t bytes_;
    std::int64_t rows_to_pay_ = 0;
    std::atomic<std::int64_t> rows_left_;
    std::unique_ptr<LeafMasks> masks_;
    std::atomic<const LeafMasks*> ready_ = nullptr;
};

} // namespace dt
