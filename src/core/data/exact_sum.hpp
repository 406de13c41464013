// A sum of doubles that is the same in any order, and as precise as its terms.
#pragma once

#include <cmath>
#include <cstdint>

#include "core/base/decimal.hpp"

namespace dt {

class ExactSum {
public:
    ExactSum() = default; // such a sum only merges others and passes them on

    // No term's size may exceed `bound`. Each is kept to 2^-90 of it.
    explicit ExactSum(double bound) : unit_(2 * std::ldexp(1.0, std::ilogb(bound))) {}

    // A term far past the bound, which only a forged request can bring, is left out.
    void add(double term) {
        const double scaled = term / unit_ * half_;
        if (!(std::abs(scaled) < 16 * half_)) {
            return;
        }
        const auto high = static_cast<std::int64_t>(scaled);
        const auto low = static_cast<std::int64_t>((scaled - static_cast<double>(high)) * half_);
        sum_ += Int128{high} * (Int128{1} << half_bits) + low;
    }

    // `other` must have the same bound.
    void merge(const ExactSum& other) {
        static_cast<void>(__builtin_add_overflow(sum_, other.sum_, &sum_)); // only if forged
    }

    [[nodiscard]] double value() const { return static_cast<double>(sum_) / half_ / half_ * unit_; }

    template <class Wire>
    void fields(Wire& wire) {
        wire(sum_);
    }

private:
    static constexpr int half_bits = 46;
    static constexpr double half_ = 0x1p46;

    double unit_ = 1;
    Int128 sum_ = 0;
};

} // namespace dt
