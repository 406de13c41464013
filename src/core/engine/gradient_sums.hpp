// A row's weight, gradient and hessian, or their sums, in a form that one instruction adds.
#pragma once

#include <array>
#include <bit>

#include "core/histogram/newton.hpp"
#include "core/objective/margins.hpp"

namespace dt {

using AmountPair = Amount __attribute__((vector_size(16)));

// Where every row weighs 1, their count shares a word with the hessian.
struct CountedGradient {
    AmountPair parts;

    struct Format {
        int count_bits;
        int weight_shift;

        explicit Format(const Schema& schema)
            : count_bits(static_cast<int>(std::bit_width(schema.rows))),
              weight_shift(schema.weights.shift()) {}
        [[nodiscard]] int hessian_bits() const { return 62 - count_bits; }
        [[nodiscard]] CountedGradient pack(Amount /*weight*/, Amount gradient,
                                           Amount hessian) const {
            return {AmountPair{gradient, hessian << count_bits | 1}};
        }
        [[nodiscard]] std::array<Amount, 3> unpack(const CountedGradient& sum) const {
            const std::array<Amount, 2> words{sum.parts[0], sum.parts[1]};
            return {weight(words.data()), words[0], hessian(words.data())};
        }

        // A loop over many sums vectorises only if it reads their words one by one.
        [[nodiscard]] Amount weight(const Amount* words) const {
            return (words[1] & ((Amount{1} << count_bits) - 1)) << weight_shift;
        }
        [[nodiscard]] Amount hessian(const Amount* words) const {
            return static_cast<Amount>(static_cast<std::uint64_t>(words[1]) >> count_bits);
        }
    };

    [[nodiscard]] bool has_rows() const { return parts[1] != 0; }
    void operator+=(CountedGradient other) { parts += other.parts; }
    void operator-=(CountedGradient other) { parts -= other.parts; }
};

struct WeightedGradient {
    AmountPair parts;
    Amount weight;
    Amount unused; // It is 0, where padding would hold anything.

    struct Format {
        explicit Format(const Schema& /*schema*/) {}
        [[nodiscard]] static WeightedGradient pack(Amount weight, Amount gradient, Amount hessian) {
            return {AmountPair{gradient, hessian}, weight, 0};
        }
        [[nodiscard]] static std::array<Amount, 3> unpack(const WeightedGradient& sum) {
            return {sum.weight, sum.parts[0], sum.parts[1]};
        }
        [[nodiscard]] static Amount weight(const Amount* words) { return words[2]; }
        [[nodiscard]] static Amount hessian(const Amount* words) { return words[1]; }
    };

    [[nodiscard]] bool has_rows() const { return weight != 0; }
    void operator+=(const WeightedGradient& other) {
        parts += other.parts;
        weight += other.weight;
    }
    void operator-=(const WeightedGradient& other) {
        parts -= other.parts;
        weight -= other.weight;
    }
};

// Says whether CountedGradient will do. A larger count would leave the hessian too few bits.
inline bool counts_rows(const Schema& schema, bool has_weights) {
    return !has_weights && schema.rows <= 1 << 24;
}

// These units leave room for every sum of a tree's gradients and hessians.
inline Newton exact_units(const Schema& schema, bool has_weights, const GradientSizes& sizes) {
    constexpr int finest_bits = 900;
    const int hessian_bits =
        counts_rows(schema, has_weights) ? CountedGradient::Format(schema).hessian_bits() : 58;
    return {
        {schema.real_weight() * sizes.largest_gradient, finest_bits},
        {std::ldexp(schema.real_weight() * sizes.largest_hessian, 58 - hessian_bits), finest_bits}};
}

// Returns units in which each row's gradient and hessian fit a QuantizedGradient, unless they are
// too coarse for the mean gradient, as where a class is rare.
inline std::optional<Newton> quantized_units(const Schema& schema, const GradientSizes& sizes) {
    constexpr int finest_bits = 100;
    constexpr double fewest_units = 128;
    const auto within = [](float largest, int bits) {
        return FixedPoint(std::ldexp(double{largest}, 58 - bits), finest_bits);
    };
    Newton units{within(sizes.largest_gradient, QuantizedGradient::gradient_bits - 1),
                 within(sizes.largest_hessian, QuantizedGradient::hessian_bits)};
    units.is_quantized = true;
    const double mean = static_cast<double>(std::ranges::min(sizes.totals)) * GradientSizes::unit /
                        static_cast<double>(schema.rows);
    return mean >= fewest_units * units.gradients.real(1) ? std::optional(units) : std::nullopt;
}

} // namespace dt
