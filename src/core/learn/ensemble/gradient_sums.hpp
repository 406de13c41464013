// A row's weight, gradient and hessian, or their sums, in a form that one instruction adds.
#pragma once

#include <bit>

#include "core/frequency/newton.hpp"
#include "core/learn/ensemble/margins.hpp"

namespace dt {

using AmountPair = Amount __attribute__((vector_size(16)));

// Where every row weighs 1, their count shares a word with the hessian.
struct CountedGradient {
    AmountPair parts;

    struct Format {
        int count_bits;
        Amount one;

        explicit Format(const Schema& schema)
            : count_bits(static_cast<int>(std::bit_width(schema.rows))), one(schema.weights.one()) {
        }
        [[nodiscard]] int hessian_bits() const { return 62 - count_bits; }
        [[nodiscard]] CountedGradient pack(Amount /*weight*/, Amount gradient,
                                           Amount hessian) const {
            return {AmountPair{gradient, hessian << count_bits | 1}};
        }
        [[nodiscard]] std::array<Amount, 3> unpack(CountedGradient sum) const {
            return {(sum.parts[1] & ((Amount{1} << count_bits) - 1)) * one, sum.parts[0],
                    sum.parts[1] >> count_bits};
        }
    };

    [[nodiscard]] bool is_empty() const { return parts[1] == 0; }
    void operator+=(CountedGradient other) { parts += other.parts; }
    void operator-=(CountedGradient other) { parts -= other.parts; }
};

struct WeightedGradient {
    AmountPair parts;
    Amount weight;

    struct Format {
        explicit Format(const Schema& /*schema*/) {}
        [[nodiscard]] static WeightedGradient pack(Amount weight, Amount gradient, Amount hessian) {
            return {AmountPair{gradient, hessian}, weight};
        }
        [[nodiscard]] static std::array<Amount, 3> unpack(WeightedGradient sum) {
            return {sum.weight, sum.parts[0], sum.parts[1]};
        }
    };

    [[nodiscard]] bool is_empty() const { return weight == 0; }
    void operator+=(const WeightedGradient& other) {
        parts += other.parts;
        weight += other.weight;
    }
    void operator-=(const WeightedGradient& other) {
        parts -= other.parts;
        weight -= other.weight;
    }
};

// Beyond that many rows, the hessian would be left too few bits.
inline bool counts_rows(const Schema& schema, bool has_weights) {
    return !has_weights && schema.rows <= 1 << 24;
}

// The units for one tree, in which no sum of gradients or hessians overflows.
inline Newton newton_for(const Policy& policy, bool has_weights, double largest_residual) {
    constexpr int finest_bits = 900;
    const Schema& schema = policy.schema;
    const double mass = schema.weights.real(schema.total_weight);
    const int hessian_bits =
        counts_rows(schema, has_weights) ? CountedGradient::Format(schema).hessian_bits() : 58;
    return {{mass * largest_residual, finest_bits},
            {std::ldexp(mass, 58 - hessian_bits), finest_bits},
            policy.options.l2};
}

// Gives a row's gradient and hessian in those units. The hessian is never 0.
class RowGradients {
public:
    RowGradients(const Margins& margins, std::size_t margin, const Newton& newton)
        : margins_(margins), residuals_(margins.residuals(margin)),
          per_gradient_(1 / newton.gradients.real(1)), per_hessian_(1 / newton.hessians.real(1)) {}

    [[nodiscard]] AmountPair of(Row row) const {
        const double mass = margins_.mass(row);
        return AmountPair{
            static_cast<Amount>(mass * residuals_[row] * per_gradient_),
            static_cast<Amount>(mass * margins_.hessian(residuals_[row]) * per_hessian_) + 1};
    }

private:
    const Margins& margins_;
    std::span<const float> residuals_;
    double per_gradient_;
    double per_hessian_;
};

} // namespace dt
