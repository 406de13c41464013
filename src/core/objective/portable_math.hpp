// Logarithms and powers whose results are the same on every processor.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "core/base/text.hpp"

namespace dt {

// The last bit of the C library's logarithm depends on the processor, so the model does not keep
// it.
constexpr int portable_digits = 13;

inline double portable_log(double number) {
    return to_digits(std::log(number), portable_digits);
}

// Returns e to a power that is not positive, to about the precision of a float. The C library's
// takes one number at a time, and its last bit depends on the processor.
inline float small_exp(float power) {
    constexpr float ln2_high = 0.693359375F; // Its products with small whole numbers are exact.
    constexpr auto ln2_low = static_cast<float>(std::numbers::ln2 - ln2_high);
    power = power < -80 ? -80 : power;
    const auto twos = static_cast<std::int32_t>(power * std::numbers::log2e_v<float> - 0.5F);
    const float x =
        power - static_cast<float>(twos) * ln2_high - static_cast<float>(twos) * ln2_low;
    const float series =
        1 + x * (1 + x * (1.F / 2 +
                          x * (1.F / 6 + x * (1.F / 24 + x * (1.F / 120 + x * (1.F / 720))))));
    return series * std::bit_cast<float>((twos + 127) << 23);
}

// The power may have either sign, and must be under 80 in size.
inline float portable_exp(float power) {
    const float small = small_exp(-std::abs(power));
    return power > 0 ? 1 / small : small;
}

} // namespace dt
