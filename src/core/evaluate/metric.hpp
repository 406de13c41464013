// One figure about a model's predictions.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

namespace dt {

constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

struct Metric {
    std::string_view name;
    double value;
    std::optional<std::uint32_t> label = {}; // for a figure about one class
};

inline double ratio(double part, double whole) {
    return whole > 0 ? part / whole : undefined;
}

inline std::optional<double> if_defined(double value) {
    return std::isnan(value) ? std::nullopt : std::optional(value);
}

// A weighted mean and the squared deviations from it, by West's updates, which stay precise far
// from 0.
struct Moments {
    long double weight = 0;
    long double mean = 0;
    long double squares = 0;

    // Skips an undefined value.
    void add(double value, double added_weight = 1) {
        if (!std::isnan(value)) {
            const long double gap = value - mean;
            weight += added_weight;
            mean += gap * (added_weight / weight);
            squares += added_weight * gap * (value - mean);
        }
    }
    void merge(const Moments& other) {
        if (other.weight > 0) {
            const long double gap = other.mean - mean;
            const long double share = other.weight / (weight + other.weight);
            squares += other.squares + gap * gap * weight * share;
            mean += gap * share;
            weight += other.weight;
        }
    }
    [[nodiscard]] double average() const {
        return weight > 0 ? static_cast<double>(mean) : undefined;
    }
    [[nodiscard]] double sample_deviation() const {
        return std::sqrt(ratio(static_cast<double>(squares), static_cast<double>(weight - 1)));
    }
};

} // namespace dt
