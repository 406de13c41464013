#include "core/data/bins.hpp"

#include <numeric>

#include "core/base/decimal.hpp"

namespace dt {

Buffer<Code> assign_bins(std::span<const Amount> ranges, std::size_t max_bins) {
    const Amount total = std::accumulate(ranges.begin(), ranges.end(), Amount{0});
    const auto is_heavy = [&](Amount range) { return Int128{range} * max_bins >= total; };

    Amount light_weight_left = 0;
    std::size_t heavy_left = 0;
    for (Amount range : ranges) {
        heavy_left += is_heavy(range) ? 1 : 0;
        light_weight_left += is_heavy(range) ? 0 : range;
    }

    Buffer<Code> bins(ranges.size());
    Code bin = 0;
    Amount filled = 0;
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        bins[i] = bin;
        const bool heavy = is_heavy(ranges[i]);
        heavy_left -= heavy ? 1 : 0;
        filled += heavy ? 0 : ranges[i];
        const std::size_t bins_after = max_bins - bin - 1;
        const std::size_t ranges_after = ranges.size() - i - 1;
        if (bins_after == 0 || ranges_after == 0) {
            continue;
        }
        // Close the bin where the next range would overshoot its share by more than it falls short.
        const std::size_t light_bins = bins_after + 1 - std::min(heavy_left, bins_after);
        const bool full =
            Int128{2 * filled + ranges[i + 1]} * light_bins >= Int128{2} * light_weight_left;
        if (heavy || is_heavy(ranges[i + 1]) || full || ranges_after <= bins_after) {
            ++bin;
            light_weight_left -= std::exchange(filled, 0);
        }
    }
    return bins;
}

void set_bins(Domain& domain, std::span<const KeyRange> ranges, std::span<const Code> bins) {
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        if (bins[i] == domain.levels) {
            ++domain.levels;
            domain.lowest_keys.push_back(ranges[i].lowest);
            domain.highest_keys.push_back(ranges[i].highest);
        }
        domain.highest_keys.back() = ranges[i].highest;
    }
}

} // namespace dt
