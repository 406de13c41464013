#include "core/predict/leaf_masks.hpp"

#include <array>
#include <numeric>

#include "core/base/interrupts.hpp"
#include "core/base/memory.hpp"
#include "core/base/processor.hpp"

namespace dt {
namespace {

std::atomic<std::size_t> bytes_of_all_masks = 0;

std::size_t value_total(const PackedTrees& trees) {
    const std::vector<std::size_t> counts = trees.value_counts();
    return std::accumulate(counts.begin(), counts.end(), std::size_t{0});
}

using WordVector [[gnu::vector_size(32), gnu::may_alias]] = LeafMasks::Word;

// Intersects some vectors of each row, which all stay in registers until the last row.
template <std::size_t count>
[[gnu::always_inline]] inline void intersect_words(std::span<const void* const> rows,
                                                   std::size_t first, LeafMasks::Word* found) {
    WordVector left[count];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) {
        left[i] = ~WordVector{};
    }
    for (const void* row : rows) {
#pragma GCC unroll 8
        for (std::size_t i = 0; i < count; ++i) {
            left[i] &= static_cast<const WordVector*>(row)[first + i];
        }
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) {
        const WordVector words = left[i];
        std::memcpy(found + (first + i) * (sizeof words / sizeof *found), &words, sizeof words);
    }
}

} // namespace

// Masking one input costs far less per tree than a walk does, but many inputs add up.
bool LeafMasks::suits(const PackedTrees& trees) {
    constexpr std::size_t most_bytes = std::size_t{40} << 20;
    return trees.tested_features().size() <= most_inputs && bytes_for(trees) <= most_bytes &&
           std::ranges::all_of(trees.trees(), [](const PackedTrees::Packed& tree) {
               return tree.steps.size() < 2 * most_leaves;
           });
}

std::size_t LeafMasks::bytes_for(const PackedTrees& trees) {
    const std::size_t count = trees.trees().size();
    return value_total(trees) * (count + line_trees) * sizeof(Word) +
           count * most_leaves * (sizeof(void*) + sizeof(double));
}

LeafMasks::LeafMasks(const PackedTrees& trees)
    : stride_((trees.trees().size() + line_trees - 1) / line_trees),
      leaves_(trees.trees().size() * most_leaves), numbers_(leaves_.size()) {
    const std::vector<std::size_t> counts = trees.value_counts();
    std::size_t values = 0;
    for (const std::size_t count : counts) {
        first_values_.push_back(std::exchange(values, values + count));
    }
    Line all_leaves{};
    all_leaves.words.fill(~Word{0});
    lines_.assign(values * stride_, all_leaves);
    for (std::size_t tree = 0; tree < trees.trees().size(); ++tree) {
        check_interrupts();
        add_tree(trees, tree, counts);
    }
}

void LeafMasks::add_tree(const PackedTrees& trees, std::size_t tree,
                         std::span<const std::size_t> value_counts) {
    const std::span<const PackedTrees::Step> steps = trees.trees()[tree].steps;
    const bool holds_numbers = trees.trees()[tree].labels.empty();
    std::array<Word, 2 * most_leaves> below{}; // each step's leaves
    std::array<std::uint32_t, 2 * most_inputs> bins{};
    std::size_t bit = 0;
    for (std::size_t id = steps.size(); id-- > 0;) {
        const PackedTrees::Step& step = steps[id];
        if (step.is_leaf()) {
            leaves_[tree * most_leaves + bit] = &step;
            numbers_[tree * most_leaves + bit] = holds_numbers ? step.number : 0;
            below.at(id) = Word{1} << bit++;
            continue;
        }
        const std::size_t first = id + step.to_children;
        below.at(id) = below.at(first) | below.at(first + 1);
        const std::size_t input = step.input();
        for (std::uint32_t value = 0; value < value_counts[input]; ++value) {
            bins[2 * input] = value;
            bins[2 * input + 1] = value == 0 ? UINT32_MAX : value;
            const bool takes_first = trees.next(&step, bins.data()) == step.children();
            Line& line = lines_[(first_values_[input] + value) * stride_ + tree / line_trees];
            line.words[tree % line_trees] &= ~below[takes_first ? first + 1 : first];
        }
    }
}

void LeafMasks::find(const std::uint32_t* bins, std::vector<Word>& found) const {
    found.resize(stride_ * line_trees);
    std::array<const void*, most_inputs> room;
    const std::span<const void*> rows = std::span(room).first(first_values_.size());
    for (std::size_t input = 0; input < rows.size(); ++input) {
        rows[input] = &lines_[(first_values_[input] + bins[2 * input]) * stride_];
    }
    constexpr std::size_t in_line = sizeof(Line) / sizeof(WordVector);
    const std::size_t vectors = stride_ * in_line;
    run_vectorised([&]() __attribute__((always_inline)) {
        std::size_t first = 0;
        for (; first + 4 * in_line <= vectors; first += 4 * in_line) {
            intersect_words<4 * in_line>(rows, first, found.data());
        }
        for (; first < vectors; first += in_line) {
            intersect_words<in_line>(rows, first, found.data());
        }
    });
}

LazyMasks::LazyMasks(const PackedTrees& trees)
    : trees_(&trees), bytes_(LeafMasks::bytes_for(trees)) {
    constexpr std::size_t values_for_the_time_of_a_walk = 4;
    if (LeafMasks::suits(trees)) {
        rows_to_pay_ = 1 + value_total(trees) / values_for_the_time_of_a_walk;
    }
    rows_left_ = rows_to_pay_;
}

LazyMasks::~LazyMasks() {
    bytes_of_all_masks -= masks_ ? bytes_ : 0;
}

// The thread that counts the last row makes the masks, while any others go on walking.
const LeafMasks* LazyMasks::count_row() {
    if (rows_left_.load(std::memory_order_relaxed) <= 0 || rows_left_-- != 1) {
        return nullptr;
    }
    const auto try_again_later = [&] {
        bytes_of_all_masks -= bytes_;
        rows_left_ = rows_to_pay_;
    };
    if ((bytes_of_all_masks += bytes_) > memory::limit() / 8) {
        try_again_later();
        return nullptr;
    }
    try {
        masks_ = std::make_unique<LeafMasks>(*trees_);
    } catch (...) {
        try_again_later();
        throw;
    }
    ready_.store(masks_.get(), std::memory_order_release);
    return masks_.get();
}

} // namespace dt
