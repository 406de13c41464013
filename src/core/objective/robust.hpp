// What the losses absolute, huber and quantile share: far from the prediction they are linear.
//
// There their second derivative is 0, which would make a Newton step endless. So the hessian is the
// curvature of a parabola that touches the loss from above, as in iteratively reweighted least
// squares. It falls as the miss grows, so each step suits the spread of its own rows. That of an
// outer quantile is flattened further.
#pragma once

#include "core/objective/margins.hpp"

namespace dt {

// Shape::derivatives(miss, least) takes the actual less the predicted number, as a multiple of the
// target's typical deviation. A shape also has the quantile to start at, and its dispersion there.
template <class Shape>
class Robust final : public Objective {
public:
    Robust(const Schema& table, Shape shape) : Objective(table, {}), shape_(shape) {}

    [[nodiscard]] Link link() const override { return Link::Identity; }
    void adapt(const TargetSummary& summary) override {
        unit_ = summary.typical_deviation();
        start_ = summary.quantile(shape_.quantile);
        loss_unit_ = std::clamp(schema.numbers.spread / unit_, 1.0, widest_miss);
        // Far rows have so little hessian that l2 would hold them back, unless both derivatives
        // grow.
        // For an outer quantile, too much of that would let a few wild values pull whole leaves.
        const double most = std::abs(shape_.quantile - 0.5) < 0.25 ? HUGE_VAL : 1000;
        emphasis_ = static_cast<float>(std::clamp(loss_unit_ / 16, 1.0, most));
    }
    [[nodiscard]] NumberLoss number_loss() const override {
        const NumberLoss& own = schema.target.loss;
        return {own.kind, own.kind == NumberLoss::Kind::Huber ? unit_ : own.parameter};
    }
    [[nodiscard]] std::vector<double> start(const TargetSummary& /*summary*/) const override {
        return {start_};
    }

    void find_gradients(Margins& margins, Row first, Row end) const override {
        for (Row row = first; row < end; ++row) {
            const auto [gradient, hessian] = shape_.derivatives(
                static_cast<float>(miss(margins, row)), least_miss(margins.data.numbers[row]));
            margins.gradients(0)[row] = emphasis_ * gradient;
            margins.hessians(0)[row] = emphasis_ * hessian;
        }
    }

    [[nodiscard]] double loss(const Margins& margins, Row row) const override {
        return number_loss().of(unit_ * miss(margins, row), 0) / scale() / loss_unit_;
    }
    [[nodiscard]] Score score(double mean_loss) const override {
        return {std::string(schema.target.loss.metric()), mean_loss * loss_unit_ * scale()};
    }
    // A wild value would swell the mean loss itself, but not the gradients.
    [[nodiscard]] double dispersion(double mean_loss, double at_start) const override {
        return emphasis_ * shape_.dispersion * (at_start > 0 ? mean_loss / at_start : 1);
    }
    [[nodiscard]] double leaf_value(double step) const override { return step * unit_; }

private:
    static constexpr double widest_miss = 1e12; // A wilder one would drown all other rows' losses.

    [[nodiscard]] double miss(const Margins& margins, Row row) const {
        return std::clamp((margins.data.numbers[row] - margins.of(0)[row]) / unit_, -widest_miss,
                          widest_miss);
    }
    // The parabola of a miss of 0 would be endlessly steep, so a smaller miss counts as this one.
    // It is less for a small number, whose prediction would otherwise jump around by more than its
    // size.
    [[nodiscard]] float least_miss(double actual) const {
        // Many equal numbers at the start must not pin the prediction there.
        const bool is_common = actual == 0 || std::abs(actual - start_) < 1e-3 * std::abs(start_);
        return static_cast<float>(
            is_common ? 0.1 : std::clamp(0.05 * std::abs(actual) / unit_, 1e-5, 0.1));
    }
    [[nodiscard]] double scale() const {
        return schema.target.loss.kind == NumberLoss::Kind::Huber ? unit_ * unit_ : unit_;
    }

    Shape shape_;
    double unit_ = 1;
    double start_ = 0;
    float emphasis_ = 1;
    double loss_unit_ = 1; // No row's loss is many times that.
};

} // namespace dt
