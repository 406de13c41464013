#include "core/data/bins.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/decimal.hpp"

namespace dt {

namespace {

constexpr std::size_t most_quantile_bins = 128;

// Returns how far each range reaches in the log odds of the weight below it. Bins that are equal on
// this scale narrow towards both ends, so that a rare class at an end keeps bins of its own.
Buffer<double> spans_in_log_odds(std::span<const Amount> weights) {
    const auto total =
        static_cast<double>(std::accumulate(weights.begin(), weights.end(), Amount{0}));
    constexpr double least_share = 1e-5;
    const auto log_odds = [&](Amount below) {
        const double share = static_cast<double>(below) / total;
        return std::log((share + least_share) / (1 - share + least_share));
    };
    Buffer<double> spans;
    for (Amount below = 0; const Amount weight : weights) {
        spans.push_back(log_odds(below + weight) - log_odds(below));
        below += weight;
    }
    return spans;
}

// Bins whose density follows the cube root of the rows' lose least of a linear trend. They give
// most to a long tail. An isolated value needs only its own bin, so the nearer neighbour counts.
Buffer<double> spans_in_value(Type type, std::span<const KeyRange> ranges,
                              std::span<const Amount> weights) {
    const auto gap_after = [&](std::size_t i) {
        const auto number = [&](Key key) {
            return std::clamp(is_floating(type) ? number_of(key) : static_cast<double>(key), -1e300,
                              1e300);
        };
        return number(ranges[i + 1].lowest) - number(ranges[i].lowest);
    };
    Buffer<double> spans;
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        const double root = std::cbrt(std::min(gap_after(std::max<std::size_t>(i, 1) - 1),
                                               gap_after(std::min(i, ranges.size() - 2))));
        spans.push_back(std::cbrt(static_cast<double>(weights[i])) * root * root);
    }
    return spans;
}

// Returns each range's claim on the bins: half by its weight, and a quarter by each other scale.
Buffer<Amount> claims_with_tails(Type type, std::span<const KeyRange> ranges,
                                 std::span<const Amount> weights) {
    Buffer<Amount> claims(weights.size(), 1);
    const auto add = [&](const auto& spans, double share) {
        const double total = std::accumulate(spans.begin(), spans.end(), 0.0);
        for (std::size_t i = 0; i < claims.size() && total > 0; ++i) {
            claims[i] += std::llround(static_cast<double>(spans[i]) / total * share * 0x1p50);
        }
    };
    add(weights, 0.5);
    add(spans_in_log_odds(weights), 0.25);
    add(spans_in_value(type, ranges, weights), 0.25);
    return claims;
}

Buffer<Code> equal_bins(std::span<const Amount> ranges, std::size_t max_bins) {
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

} // namespace

Buffer<Code> assign_bins(Type type, std::span<const KeyRange> ranges,
                         std::span<const Amount> weights, std::size_t max_bins) {
    return max_bins > most_quantile_bins && ranges.size() > max_bins
               ? equal_bins(claims_with_tails(type, ranges, weights), max_bins)
               : equal_bins(weights, max_bins);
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
