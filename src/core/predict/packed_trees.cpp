#include "core/predict/packed_trees.hpp"

#include <array>

namespace dt {
namespace {

// Each step of a binary search waits for a load, so those of several inputs take turns.
constexpr std::size_t searches_abreast = 8;

// Narrows down the first threshold that is not below a key. A mispredicted branch would cost more
// than the whole search.
struct ThresholdSearch {
    static constexpr Point none{highest_key};

    const Point* first = &none;
    std::size_t count = 1;
    Key key = 0;

    void step() {
        const std::size_t half = count / 2;
        first += half & -static_cast<std::size_t>(first[half].key < key);
        count -= half;
    }

    [[nodiscard]] std::size_t result(std::span<const Point> thresholds, Point point) const {
        if (thresholds.empty()) {
            return 0;
        }
        std::size_t below = first - thresholds.data() + (first->key < key ? 1 : 0);
        while (point.beyond != Point::Beyond::Nothing && below < thresholds.size() &&
               thresholds[below] < point) {
            ++below;
        }
        return below;
    }
};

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
    for (std::size_t first = 0; first < scales_.size(); first += searches_abreast) {
        const std::size_t count = std::min(searches_abreast, scales_.size() - first);
        std::array<ThresholdSearch, searches_abreast> searches;
        std::size_t longest = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const std::vector<Point>& thresholds = scales_[first + i].thresholds;
            if (!thresholds.empty()) {
                searches[i] = {thresholds.data(), thresholds.size(), inputs[first + i].point.key};
                longest = std::max(longest, thresholds.size());
            }
        }
        for (; longest > 1; longest -= longest / 2) {
#pragma GCC unroll 8
            for (ThresholdSearch& search : searches) {
                search.step();
            }
        }
        for (std::size_t i = 0; i < count; ++i) {
            const Scale& scale = scales_[first + i];
            const auto [point, known] = inputs[first + i];
            const std::uint32_t place =
                1 + (scale.is_ordered ? searches[i].result(scale.thresholds, point) : point.key);
            *bins++ = known ? place : 0;
            *bins++ = known ? place : UINT32_MAX;
        }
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
