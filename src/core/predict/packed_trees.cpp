#include "core/predict/packed_trees.hpp"

#include <array>

namespace dt {
namespace {

// Counts the thresholds below the point. A mispredicted branch would cost more than a whole search.
std::size_t thresholds_below(std::span<const Point> thresholds, Point point) {
    const Point* first = thresholds.data();
    for (std::size_t count = thresholds.size(); count > 1; count -= count / 2) {
        first += count / 2 & -static_cast<std::size_t>(first[count / 2 - 1].key < point.key);
    }
    const Point* end = thresholds.data() + thresholds.size();
    first += first != end ? static_cast<std::size_t>(first->key < point.key) : 0;
    while (point.beyond != Point::Beyond::Nothing && first != end && *first < point) {
        ++first;
    }
    return first - thresholds.data();
}

} // namespace

std::vector<std::size_t> PackedTrees::value_counts() const {
    std::vector<std::size_t> counts;
    for (const auto& [is_ordered, categories, thresholds] : scales_) {
        // One more is the unknown, and one lies above all thresholds or is a new category.
        counts.push_back(2 + (is_ordered ? thresholds.size() : categories));
    }
    return counts;
}

void PackedTrees::rank(std::span<const Input> inputs, std::uint32_t* bins) const {
    for (const Input* input = inputs.data(); const Scale& scale : scales_) {
        const auto [point, known] = *input++;
        const std::uint32_t place =
            1 + (scale.is_ordered ? thresholds_below(scale.thresholds, point) : point.key);
        *bins++ = known ? place : 0;
        *bins++ = known ? place : UINT32_MAX;
    }
}

// A step waits on memory, so the trees of a batch take turns, and each drops out at its leaf.
void PackedTrees::walk(const std::uint32_t* bins, std::span<const Step*> steps) const {
    constexpr std::size_t batch = 128;
    std::array<const Step**, batch> walking;
    for (std::size_t first = 0; first < steps.size(); first += batch) {
        std::size_t count = std::min(batch, steps.size() - first);
        for (std::size_t i = 0; i < count; ++i) {
            walking[i] = &steps[first + i];
        }
        while (count > 0) {
            const std::span<const Step**> turn = std::span(walking).first(std::exchange(count, 0));
            for (const Step** at : turn) {
                walking[count] = at;
                count += (*at)->is_leaf() ? 0 : 1;
            }
            for (const Step** at : std::span(walking).first(count)) {
                *at = next(*at, bins);
                __builtin_prefetch(*at);
            }
        }
    }
}

} // namespace dt
