#include "core/histogram/impurity.hpp"

#include <array>
#include <bit>

namespace dt {
namespace {

constexpr int table_bits = 14;

const double* x_log_x_table() {
    static const auto table = [] {
        std::array<double, std::size_t{1} << table_bits> values{};
        for (std::size_t count = 0; count < values.size(); ++count) {
            values[count] = EntropyTerms::x_log_x(static_cast<double>(count));
        }
        return values;
    }();
    return table.data();
}

double power_of_two(int exponent) {
    constexpr int bias = 1023;
    return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + bias) << 52);
}

int bits_in(Amount amount) {
    return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(amount)));
}

} // namespace

EntropyTerms::EntropyTerms(FixedPoint unit, Amount total) : unit_(unit), table_(x_log_x_table()) {
    // No amount is so small or so large that the size of its logarithm reaches 2^7.
    const int whole_bits = bits_in(total) - unit.shift();
    scale_ = power_of_two(62 - 7 - whole_bits);
    inverse_scale_ = power_of_two(whole_bits + 7 - 62);
    if (unit.shift() >= 0 && unit.shift() + table_bits < 63) {
        table_shift_ = unit.shift();
        tabled_bits_ = ((Amount{1} << table_bits) - 1) << table_shift_;
    }
}

GiniTerms::GiniTerms(FixedPoint unit, Amount total)
    : scale_(power_of_two(62 - 2 * bits_in(total))),
      cost_scale_(power_of_two(2 * bits_in(total) - 62 - unit.shift())) {}

} // namespace dt
