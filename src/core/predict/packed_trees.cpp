#include "core/predict/packed_trees.hpp"

#include <array>

namespace dt {
namespace {

// The length is a power of two, which leaves each step of the search one conditional move. A
// mispredicted branch would cost more than the whole search.
std::size_t count_below(std::span<const Key> padded, Key key) {
    std::size_t below = 0;
    for (std::size_t half = padded.size() / 2; half > 0; half /= 2) {
        below = padded[below + half - 1] < key ? below + half : below;
    }
    return below;
}

} // namespace

std::vector<std::size_t> PackedTrees::value_counts() const {
    std::vector<std::size_t> counts;
    for (const Scale& scale : scales_) {
        // One more is the unknown, and one lies above all thresholds or is a new category.
        counts.push_back(2 + (scale.is_ordered ? scale.thresholds.size() : scale.categories));
    }
    return counts;
}

void PackedTrees::rank(std::span<const Input> inputs, std::uint32_t* bins) const {
    const Input* input = inputs.data();
    for (const Scale& scale : scales_) {
        const auto [point, known] = *input++;
        std::size_t below = scale.is_ordered ? count_below(scale.keys, point.key) : point.key;
        while (point.beyond != Point::Beyond::Nothing && below < scale.thresholds.size() &&
               scale.thresholds[below] < point) {
            ++below;
        }
        const std::uint32_t place = 1 + below;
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
