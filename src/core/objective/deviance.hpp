// What the losses poisson, gamma and tweedie share: the margin is the logarithm of the prediction.
#pragma once

#include "core/model/link.hpp"
#include "core/objective/margins.hpp"
#include "core/objective/portable_math.hpp"

namespace dt {

// Family::derivatives(actual, log_predicted) are those of half the deviance. Both numbers come as
// multiples of the target's mean, so that floats hold them.
template <class Family>
class Deviance final : public Objective {
public:
    Deviance(const Schema& table, Family family) : Objective(table, {}), family_(family) {}

    [[nodiscard]] Link link() const override { return Link::Log; }
    [[nodiscard]] std::vector<double> start(const TargetSummary& summary) const override {
        const double mean = mean_ + schema.numbers.spread * summary.scaled_sum.value() /
                                        schema.weights.real(summary.weights[0]);
        // All of the events may have been held out.
        return {portable_log(std::max(mean, mean_ / 100))};
    }

    void find_gradients(Margins& margins, Row first, Row end) const override {
        const double* numbers = margins.data.numbers.data();
        const double* logarithms = margins.of(0).data();
        float* gradients = margins.gradients(0).data();
        float* hessians = margins.hessians(0).data();
        const auto evidence = static_cast<float>(1 / dispersion_);
        for (std::size_t row = first; row < end; ++row) {
            const auto [gradient, hessian] =
                family_.derivatives(static_cast<float>(numbers[row] / mean_),
                                    static_cast<float>(relative(logarithms[row])));
            gradients[row] = evidence * gradient;
            hessians[row] = evidence * hessian;
        }
    }

    [[nodiscard]] double loss(const Margins& margins, Row row) const override {
        return schema.target.loss.of(margins.data.numbers[row] / mean_,
                                     std::exp(relative(margins.of(0)[row]))) /
               loss_unit_;
    }
    [[nodiscard]] Score score(double mean_loss) const override {
        const NumberLoss& own = schema.target.loss;
        return {std::string(own.metric()),
                to_digits(mean_loss * loss_unit_ * std::pow(mean_, 2 - own.power()) *
                              schema.loss_factor(),
                          portable_digits - 3)};
    }
    [[nodiscard]] double dispersion(double mean_loss, double at_start) const override {
        return at_start > 0
                   ? to_digits(
                         schema.numbers.relative_variance() / dispersion_ * mean_loss / at_start, 4)
                   : 1;
    }

    // A group with many more events than expected would overshoot by far.
    [[nodiscard]] double longest_step() const override { return 1.5; }

private:
    [[nodiscard]] double relative(double logarithm) const {
        constexpr double widest = 25;
        return std::clamp(logarithm - log_mean_, -widest, widest);
    }

    Family family_;
    double mean_ = schema.numbers.centre;
    double log_mean_ = portable_log(mean_);
    // Dividing by it makes l2 worth the same evidence, however rare the events are.
    double dispersion_ = dispersion_of(schema);
    double loss_unit_ = schema.numbers.largest / mean_; // No row's loss is many times that.
};

} // namespace dt
