// The absolute error, whose best prediction is the median.
#include "core/objective/robust.hpp"

namespace dt {
namespace {

struct AbsoluteShape {
    double quantile = 0.5;
    double dispersion = 0.5;

    [[nodiscard]] static Derivatives derivatives(float miss, float least_miss) {
        return {miss > 0 ? 1.F : miss < 0 ? -1.F : 0, 1 / std::max(least_miss, std::abs(miss))};
    }
};

} // namespace

std::unique_ptr<Objective> absolute_error(const Schema& schema) {
    return std::make_unique<Robust<AbsoluteShape>>(schema, AbsoluteShape{});
}

} // namespace dt
