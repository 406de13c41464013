// Weights and gradients in 64-bit fixed point, so that sums are exact in any order.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace dt {

using Amount = std::int64_t;

class FixedPoint {
public:
    FixedPoint() = default;

    // Picks the finest step, down to 2^-finest, at which `total` leaves room to add and resample.
    FixedPoint(double total, int finest)
        : shift_(total > 0 ? std::min(finest, 57 - std::ilogb(total)) : 0),
          step_(std::ldexp(1.0, -shift_)) {}

    [[nodiscard]] int shift() const { return shift_; }
    [[nodiscard]] Amount one() const {
        return shift_ >= 0 && shift_ < 63 ? Amount{1} << shift_ : amount(1);
    }
    [[nodiscard]] Amount amount(double real) const { return std::llround(real / step_); }
    [[nodiscard]] double real(Amount amount) const { return static_cast<double>(amount) * step_; }

    // A scale holds at least twice the total that it was made for.
    [[nodiscard]] bool holds(double total) const { return total / step_ < 0x1p59; }

    template <class Wire>
    void fields(Wire& wire) {
        auto shift = static_cast<std::int16_t>(shift_);
        wire(shift);
        if constexpr (Wire::reads) {
            shift_ = shift;
            step_ = std::ldexp(1.0, -shift);
        }
    }

private:
    int shift_ = 0;
    double step_ = 1;
};

} // namespace dt
