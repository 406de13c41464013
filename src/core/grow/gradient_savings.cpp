#include "core/grow/gradient_savings.hpp"

#include "core/base/processor.hpp"

namespace dt {
namespace {

// The terms are a copy, so that no write to the savings can change them.
double score_splits(const double* gradients, const double* hessians, std::size_t count,
                    const GradientSavings terms, double* savings) {
    const auto bounded = [lowest = terms.bounds.lowest,
                          highest = terms.bounds.highest](double step) {
        step = step < lowest ? lowest : step;
        return step > highest ? highest : step;
    };
    double most = -HUGE_VAL;
#pragma omp simd reduction(max : most)
    for (std::size_t i = 0; i < count; ++i) {
        const double gradient = gradients[i] + terms.already_low.gradient;
        const double hessian = hessians[i] + terms.already_low.hessian;
        const double low_gradient = gradient * terms.units.gradient;
        const double high_gradient = (terms.all.gradient - gradient) * terms.units.gradient;
        const double low_hessian = hessian * terms.units.hessian;
        const double high_hessian = (terms.all.hessian - hessian) * terms.units.hessian;
        const double low_divisor = low_hessian + terms.l2;
        const double high_divisor = high_hessian + terms.l2;
        const double inverse = 1 / (low_divisor * high_divisor); // One division does for both.
        const double low_step = bounded(low_gradient * high_divisor * inverse);
        const double high_step = bounded(high_gradient * low_divisor * inverse);
        double saving = low_step * (2 * low_gradient - low_step * low_divisor) +
                        high_step * (2 * high_gradient - high_step * high_divisor);
        saving = (high_step - low_step) * terms.direction >= 0 ? saving : -HUGE_VAL;
        saving = (low_hessian < high_hessian ? low_hessian : high_hessian) >= least_hessian
                     ? saving
                     : -HUGE_VAL;
        savings[i] = saving;
        most = saving > most ? saving : most;
    }
    return most;
}

} // namespace

GradientSavings::GradientSavings(const NodeStats& node, const Newton& newton)
    : units{newton.gradients.real(1), newton.hessians.real(1)},
      all{static_cast<double>(amount_in(node.sums, gradient_statistic)),
          static_cast<double>(amount_in(node.sums, hessian_statistic))},
      bounds(node.step.bounds), l2(newton.l2),
      whole(node.step.value * (2 * all.gradient * units.gradient -
                               node.step.value * (all.hessian * units.hessian + l2))) {}

double GradientSavings::score(const double* gradients, const double* hessians, std::size_t count,
                              double* savings) const {
    return run_vectorised([&] { return score_splits(gradients, hessians, count, *this, savings); });
}

} // namespace dt
