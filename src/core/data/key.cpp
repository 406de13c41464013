#include "core/data/key.hpp"

#include <array>
#include <charconv>
#include <numeric>

namespace dt {
namespace {

// The middle of 5.1 and 5.2 should be 5.15, which is not what halving their sum gives.
template <class Float>
double tidy_midpoint(double lower, double upper) {
    const double middle = std::midpoint(lower, upper);
    std::array<char, 32> digits{};
    const auto written =
        std::to_chars(digits.data(), digits.data() + digits.size(), middle,
                      std::chars_format::general, std::numeric_limits<Float>::digits10);
    auto tidy = static_cast<Float>(middle);
    const double untidy = tidy;
    std::from_chars(digits.data(), written.ptr, tidy);
    return tidy > lower && tidy < upper ? tidy : untidy;
}

} // namespace

Point midpoint(Type type, Key lower, Key upper) {
    if (is_floating(type)) {
        const double low = number_of(lower);
        const double high = number_of(upper);
        const double middle =
            type == Type::Real ? tidy_midpoint<float>(low, high) : tidy_midpoint<double>(low, high);
        return {middle >= low && middle < high ? key_of(middle) : lower};
    }
    if (is_temporal(type) && (lower == lowest_key || upper == highest_key)) {
        return {lower};
    }
    const bool has_half = type == Type::Integer && ((lower ^ upper) & 1) != 0;
    return {std::midpoint(lower, upper),
            has_half ? Point::Beyond::UpToHalf : Point::Beyond::Nothing};
}

} // namespace dt
