#include "core/data/association.hpp"

#include <algorithm>
#include <cmath>

namespace dt {
namespace {

// The bits of a double are nearly its logarithm, and the same on every processor.
std::int64_t squashed(double number) {
    constexpr int dropped_bits = 20;
    const Key size = (key_of(std::min(std::abs(number), 1e300) + 1) - key_of(1)) >> dropped_bits;
    return number < 0 ? -size : size;
}

double divergence(double share, double expected) {
    const auto term = [](double own, double other) {
        return own > 0 ? own * std::log(own / other) : 0;
    };
    return term(share, expected) + term(1 - share, 1 - expected);
}

} // namespace

void TargetSums::add(const Observation& observation) {
    ++rows;
    total += observation.number;
    if (observation.label) {
        const auto own =
            std::ranges::find(classes, *observation.label, &decltype(classes)::value_type::first);
        ++(own != classes.end() ? *own : classes.emplace_back(*observation.label, 0)).second;
    }
}

Observation Association::observe(const Value& target) {
    Observation observation;
    if (labels_.size() <= most_classes) {
        observation.label = labels_.add(
            is_textual(target.type) ? target.text : std::string_view(key_entry(target.bits)));
    }
    if (is_number(target.type)) {
        observation.number = squashed(is_floating(target.type) ? std::bit_cast<double>(target.bits)
                                                               : static_cast<double>(target.bits));
    }
    all_.add(observation);
    squares_ += Int128{observation.number} * observation.number;
    lowest_ = std::min(lowest_, observation.number);
    highest_ = std::max(highest_, observation.number);
    return observation;
}

double Association::evidence_of_classes(const TargetSums& some) const {
    if (labels_.size() > most_classes || labels_.size() < 2) {
        return 0;
    }
    std::vector<double> counts(labels_.size());
    for (const auto& [label, count] : some.classes) {
        counts[label] = static_cast<double>(count);
    }
    const auto rows = static_cast<double>(some.rows);
    double most = 0;
    for (const auto& [label, count] : all_.classes) {
        most = std::max(
            most, rows * divergence(counts[label] / rows,
                                    static_cast<double>(count) / static_cast<double>(all_.rows)));
    }
    return most - std::log(2 * static_cast<double>(labels_.size()));
}

double Association::evidence_of_numbers(const TargetSums& some) const {
    const auto all_rows = static_cast<double>(all_.rows);
    const auto rows = static_cast<double>(some.rows);
    const double mean = static_cast<double>(all_.total) / all_rows;
    const double variance = std::max(0.0, static_cast<double>(squares_) / all_rows - mean * mean);
    const double excess = static_cast<double>(some.total) / rows - mean;
    const double reach = std::abs(static_cast<double>(excess > 0 ? highest_ : lowest_) - mean);
    const double divisor = 2 * variance + 2 * reach * std::abs(excess) / 3;
    return divisor > 0 ? rows * excess * excess / divisor - std::log(2) : 0;
}

double Association::evidence(const TargetSums& some) const {
    return some.rows == 0 || all_.rows == 0
               ? 0
               : std::max(evidence_of_classes(some), evidence_of_numbers(some));
}

} // namespace dt
