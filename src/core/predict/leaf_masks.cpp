#include "core/predict/leaf_masks.hpp"

#include <array>
#include <bit>
#include <functional>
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

std::size_t bits_for(const PackedTrees& trees) {
    constexpr std::size_t fewest_bits = 8;
    std::size_t steps = 0;
    for (const PackedTrees::Packed& tree : trees.trees()) {
        steps = std::max(steps, tree.steps.size());
    }
    const std::size_t leaves = steps / 2 + 1;
    const std::size_t words = (leaves - 1) / LeafMasks::word_leaves + 1;
    return words == 1 ? std::bit_ceil(std::max(leaves, fewest_bits))
                      : words * LeafMasks::word_leaves;
}

using Leaves = std::array<LeafMasks::Word, LeafMasks::most_leaves / LeafMasks::word_leaves>;

// Finds the leaves that a value leaves possible, given the steps that test its input. Returns the
// highest value for which they are sure to be the same.
std::uint32_t find_left(const PackedTrees& trees, std::span<const PackedTrees::Step> steps,
                        std::span<const std::size_t> tests, std::span<const Leaves> below,
                        std::uint32_t value, Leaves& left) {
    std::array<std::uint32_t, 2 * LeafMasks::most_inputs> bins; // Only the input's own are read.
    std::uint32_t same_until = value == 0 ? 0 : UINT32_MAX;
    left = below.front();
    for (const std::size_t id : tests) {
        const PackedTrees::Step& step = steps[id];
        bins[2 * std::size_t{step.input()}] = value;
        bins[2 * std::size_t{step.input()} + 1] = value == 0 ? UINT32_MAX : value;
        const bool takes_first = trees.next(&step, bins.data()) == step.children();
        const Leaves& left_out = below[id + step.to_children + (takes_first ? 1 : 0)];
        std::ranges::transform(left, left_out, left.begin(),
                               [](auto own, auto out) { return own & ~out; });
        if (step.bits != 0 || value <= step.test.bound) {
            same_until = std::min(same_until, step.bits != 0 ? value : step.test.bound);
        }
    }
    return same_until;
}

using WordVector [[gnu::vector_size(32), gnu::may_alias]] = LeafMasks::Word;
using SignedVector [[gnu::vector_size(32)]] = std::int32_t;
using FloatVector [[gnu::vector_size(32)]] = float;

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

LeafMasks::Layout::Layout(const PackedTrees& trees)
    : bits(bits_for(trees)), words(std::max<std::size_t>(1, bits / word_leaves)),
      shares(words * word_leaves / bits),
      stride((trees.trees().size() + shares * line_words - 1) / (shares * line_words)) {}

// Masking one input costs far less per tree than a walk does, but many inputs add up.
bool LeafMasks::suits(const PackedTrees& trees) {
    constexpr std::size_t most_bytes = std::size_t{40} << 20;
    const Layout layout(trees);
    return layout.bits <= most_leaves &&
           layout.words * trees.tested_features().size() <= most_inputs &&
           bytes_for(trees) <= most_bytes;
}

std::size_t LeafMasks::bytes_for(const PackedTrees& trees) {
    const Layout layout(trees);
    return value_total(trees) * layout.words * layout.stride * sizeof(Line) +
           trees.trees().size() * layout.bits * (sizeof(void*) + sizeof(double));
}

LeafMasks::LeafMasks(const PackedTrees& trees)
    : layout_(trees), leaves_(trees.trees().size() * layout_.bits), numbers_(leaves_.size()) {
    const std::vector<std::size_t> counts = trees.value_counts();
    std::size_t values = 0;
    for (const std::size_t count : counts) {
        first_values_.push_back(std::exchange(values, values + count));
    }
    lines_.reserve(values * layout_.words * layout_.stride);
    memory::ask_for_huge_pages(lines_.data(), lines_.capacity() * sizeof(Line));
    lines_.resize(values * layout_.words * layout_.stride);
    for (std::size_t tree = 0; tree < trees.trees().size(); ++tree) {
        check_interrupts();
        add_tree(trees, tree, counts);
    }
}

void LeafMasks::add_tree(const PackedTrees& trees, std::size_t tree,
                         std::span<const std::size_t> value_counts) {
    const std::span<const PackedTrees::Step> steps = trees.trees()[tree].steps;
    const bool holds_numbers = trees.trees()[tree].labels.empty();
    std::vector<Leaves> below(steps.size());                          // each step's leaves
    std::vector<std::vector<std::size_t>> tests(value_counts.size()); // each input's steps
    std::size_t bit = 0;
    for (std::size_t id = steps.size(); id-- > 0;) {
        const PackedTrees::Step& step = steps[id];
        if (step.is_leaf()) {
            leaves_[tree * layout_.bits + bit] = &step;
            numbers_[tree * layout_.bits + bit] = holds_numbers ? step.number : 0;
            below[id].at(bit / word_leaves) = Word{1} << bit % word_leaves;
            ++bit;
        } else {
            const std::size_t first = id + step.to_children;
            std::ranges::transform(below[first], below[first + 1], below[id].begin(),
                                   std::bit_or());
            tests[step.input()].push_back(id);
        }
    }
    const std::size_t column = tree % layout_.width();
    const std::size_t shift = tree / layout_.width() * layout_.bits;
    for (std::size_t input = 0; input < tests.size(); ++input) {
        Leaves left{};
        for (std::uint32_t value = 0, same_until = 0; value < value_counts[input]; ++value) {
            if (value == 0 || value > same_until) {
                same_until = find_left(trees, steps, tests[input], below, value, left);
            }
            for (std::size_t word = 0; word < layout_.words; ++word) {
                const std::size_t row = (first_values_[input] + value) * layout_.words + word;
                Line& line = lines_[row * layout_.stride + column / line_words];
                line.words[column % line_words] |= left[word] << shift;
            }
        }
    }
}

// Replaces each tree's first word by the number of the bit that is left in all of its words.
void LeafMasks::number_leaves(std::vector<Word>& found) const {
    const std::size_t width = layout_.width();
    constexpr std::size_t abreast = sizeof(WordVector) / sizeof(Word);
    run_vectorised([&]() __attribute__((always_inline)) {
        for (std::size_t tree = 0; tree < width; tree += abreast) {
            WordVector bits{};
            WordVector before{};
            for (Word word = 0; word < layout_.words; ++word) {
                WordVector own;
                std::memcpy(&own, &found[word * width + tree], sizeof own);
                bits |= own;
                before |= (own != 0) & static_cast<int>(word * word_leaves);
            }
            // A single bit's number is in the exponent of its float, whose sign does not matter.
            const auto floats =
                __builtin_convertvector(reinterpret_cast<SignedVector>(bits), FloatVector);
            WordVector numbers;
            std::memcpy(&numbers, &floats, sizeof numbers);
            numbers = before + (numbers >> 23 & 0xFF) - 127;
            std::memcpy(&found[tree], &numbers, sizeof numbers);
        }
    });
}

// Gives each tree a word that starts with its share. Only a word's lowest set bit is ever read.
void LeafMasks::spread_shares(std::vector<Word>& found) const {
    const std::size_t width = layout_.width();
    constexpr std::size_t abreast = sizeof(WordVector) / sizeof(Word);
    run_vectorised([&]() __attribute__((always_inline)) {
        for (std::size_t tree = width; tree < layout_.shares * width; tree += abreast) {
            WordVector words;
            std::memcpy(&words, &found[tree - width], sizeof words);
            words >>= static_cast<Word>(layout_.bits);
            std::memcpy(&found[tree], &words, sizeof words);
        }
    });
}

void LeafMasks::find(const std::uint32_t* bins, std::vector<Word>& found) const {
    const std::size_t lines = layout_.words * layout_.stride;
    found.resize(layout_.shares * lines * line_words);
    std::array<const void*, most_inputs> room;
    const std::span<const void*> rows = std::span(room).first(first_values_.size());
    for (std::size_t input = 0; input < rows.size(); ++input) {
        rows[input] = &lines_[(first_values_[input] + bins[2 * input]) * lines];
    }
    constexpr std::size_t in_line = sizeof(Line) / sizeof(WordVector);
    const std::size_t vectors = lines * in_line;
    run_vectorised([&]() __attribute__((always_inline)) {
        std::size_t first = 0;
        for (; first + 4 * in_line <= vectors; first += 4 * in_line) {
            intersect_words<4 * in_line>(rows, first, found.data());
        }
        for (; first < vectors; first += in_line) {
            intersect_words<in_line>(rows, first, found.data());
        }
    });
    if (layout_.words > 1) {
        number_leaves(found);
    } else if (layout_.shares > 1) {
        spread_shares(found);
    }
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
