// Boosting's running margins and gradients, for the rows of a table or of a part of one.
#pragma once

#include <limits>

#include "core/base/workers.hpp"
#include "core/histogram/newton.hpp"
#include "core/objective/objective.hpp"

namespace dt {

// The weighted losses of some rows, which may be added in any order.
struct LossSums {
    explicit LossSums(const Schema& schema);
    [[nodiscard]] double mean() const { return losses.value() / weights.value(); }

    ExactSum losses;
    ExactSum weights;
};

// The sizes of a round's gradients and hessians, which set the scale of their fixed-point sums.
struct GradientSizes {
    static constexpr float unit = 0x1p-20F;

    float largest_gradient = std::numeric_limits<float>::min();
    float largest_hessian = std::numeric_limits<float>::min();
    std::vector<Amount> totals; // Each margin's absolute gradients add up to so many units.

    void merge(const GradientSizes& other);
};

struct Derivatives {
    float gradient;
    float hessian;
};

// A row's gradient and hessian as small integers.
struct QuantizedGradient {
    static constexpr int gradient_bits = 15; // One of them is the sign.
    static constexpr int hessian_bits = 13;

    std::int16_t gradient;
    std::uint16_t hessian;
};

class Margins {
public:
    Margins(const Dataset& rows, const Objective& objective, std::span<const double> start);

    const Dataset& data;
    const std::size_t count; // the number of margins of each row

    [[nodiscard]] std::span<double> all() { return margins_; }
    [[nodiscard]] std::span<double> of(std::size_t margin) {
        return {&margins_[margin * rows_], rows_};
    }
    [[nodiscard]] std::span<const double> of(std::size_t margin) const {
        return {&margins_[margin * rows_], rows_};
    }
    [[nodiscard]] std::span<float> gradients(std::size_t margin) {
        return {&gradients_[margin * rows_], rows_};
    }
    [[nodiscard]] std::span<float> hessians(std::size_t margin) {
        return {&hessians_[margin * rows_], rows_};
    }

    // Has the objective find the gradients for the margins as they are now.
    GradientSizes refresh(Workers& workers);

    // Calls visit(row, gradient, hessian) with both weighted and in `units`. No hessian is 0.
    template <class Visit>
    void for_each_gradient(std::size_t margin, std::span<const Row> rows, const Newton& units,
                           Visit visit) const {
        const double per_gradient = 1 / units.gradients.real(1);
        const double per_hessian = 1 / units.hessians.real(1);
        const float* gradients = &gradients_[margin * rows_];
        const float* hessians = &hessians_[margin * rows_];
        for (const Row row : rows) {
            visit(row, static_cast<Amount>(weight(row) * gradients[row] * per_gradient),
                  static_cast<Amount>(weight(row) * hessians[row] * per_hessian) + 1);
        }
    }

    // The same for all rows at once, where the units are quantised.
    void quantize(std::size_t margin, const Newton& units, std::span<QuantizedGradient> out,
                  Workers& workers) const;

    void add_losses(std::span<const Row> rows, LossSums& sums, const Workers& workers) const;

private:
    [[nodiscard]] double weight(Row row) const { return weights_.empty() ? 1 : weights_[row]; }

    const Objective& objective_;
    std::size_t rows_;
    Buffer<double> weights_; // They include the class weights.
    Buffer<double> margins_;
    Buffer<float> gradients_;
    Buffer<float> hessians_;
};

} // namespace dt
