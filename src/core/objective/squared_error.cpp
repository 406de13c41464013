// The squared error. Residuals are divided by the target's spread, so that none overflows a float.
#include "core/objective/margins.hpp"

namespace dt {
namespace {

class SquaredError final : public Objective {
public:
    explicit SquaredError(const Schema& table) : Objective(table, {}) {}

    [[nodiscard]] Link link() const override { return Link::Identity; }
    [[nodiscard]] std::vector<double> start(const TargetSummary& summary) const override {
        const double mean = summary.scaled_sum.value() / schema.weights.real(summary.weights[0]);
        return {schema.numbers.centre + mean * spread_};
    }

    void find_gradients(Margins& margins, Row first, Row end) const override {
        const double* numbers = margins.data.numbers.data();
        const double* predictions = margins.of(0).data();
        float* gradients = margins.gradients(0).data();
        float* hessians = margins.hessians(0).data();
        const double spread = spread_;
#pragma omp simd
        for (std::size_t row = first; row < end; ++row) {
            gradients[row] = static_cast<float>((numbers[row] - predictions[row]) / spread);
            hessians[row] = 1;
        }
    }

    [[nodiscard]] double loss(const Margins& margins, Row row) const override {
        return residual(margins, row) * residual(margins, row);
    }
    [[nodiscard]] Score score(double mean_loss) const override {
        return {"rmse", std::sqrt(mean_loss) * spread_};
    }
    [[nodiscard]] double leaf_value(double step) const override {
        return step * spread_;
    }

private:
    [[nodiscard]] double residual(const Margins& margins, Row row) const {
        return (margins.data.numbers[row] - margins.of(0)[row]) / spread_;
    }

    double spread_ = schema.numbers.spread;
};

} // namespace

std::unique_ptr<Objective> squared_error(const Schema& schema) {
    return std::make_unique<SquaredError>(schema);
}

} // namespace dt
