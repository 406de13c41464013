#include "core/data/bins.hpp"

namespace dt {

Buffer<Code> assign_bins(std::span<const KeyRange> ranges, std::size_t max_bins) {
    std::uint64_t total = 0;
    for (const KeyRange& range : ranges) {
        total += range.rows;
    }
    const auto is_heavy = [&](const KeyRange& range) { return range.rows * max_bins >= total; };

    std::uint64_t light_rows_left = 0;
    std::size_t heavy_left = 0;
    for (const KeyRange& range : ranges) {
        heavy_left += is_heavy(range) ? 1 : 0;
        light_rows_left += is_heavy(range) ? 0 : range.rows;
    }

    Buffer<Code> bins(ranges.size());
    Code bin = 0;
    std::uint64_t filled = 0;
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        bins[i] = bin;
        const bool heavy = is_heavy(ranges[i]);
        heavy_left -= heavy ? 1 : 0;
        filled += heavy ? 0 : ranges[i].rows;
        const std::size_t bins_after = max_bins - bin - 1;
        const std::size_t ranges_after = ranges.size() - i - 1;
        if (bins_after == 0 || ranges_after == 0) {
            continue;
        }
        // Close the bin where the next range would overshoot its share by more than it falls short.
        const std::size_t light_bins = bins_after + 1 - std::min(heavy_left, bins_after);
        const bool full = (2 * filled + ranges[i + 1].rows) * light_bins >= 2 * light_rows_left;
        if (heavy || is_heavy(ranges[i + 1]) || full || ranges_after <= bins_after) {
            ++bin;
            light_rows_left -= std::exchange(filled, 0);
        }
    }
    return bins;
}

} // namespace dt
