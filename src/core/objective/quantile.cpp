// The pinball loss, whose best prediction is a quantile.
#include "core/objective/robust.hpp"

namespace dt {
namespace {

struct QuantileShape {
    double quantile;
    double dispersion = 0.25;

    [[nodiscard]] Derivatives derivatives(float miss, float least_miss) const {
        // Few rows lie near an outer quantile, so the mean loss is flatter there than the
        // parabolas.
        const auto above = static_cast<float>(quantile);
        const float flatness = 2 * above * (1 - above);
        return {miss > 0   ? above
                : miss < 0 ? above - 1
                           : 0,
                flatness / std::max(least_miss, std::abs(miss))};
    }
};

} // namespace

std::unique_ptr<Objective> quantile_loss(const Schema& schema) {
    return std::make_unique<Robust<QuantileShape>>(schema,
                                                   QuantileShape{schema.target.loss.parameter});
}

} // namespace dt
