// Huber's loss: squared for a miss up to the target's typical deviation, and linear beyond.
#include "core/objective/robust.hpp"

namespace dt {
namespace {

struct HuberShape {
    double quantile = 0.5;
    double dispersion = 0.8;

    [[nodiscard]] static Derivatives derivatives(float miss, float /*least_miss*/) {
        return {std::clamp(miss, -1.F, 1.F), 1 / std::max(1.F, std::abs(miss))};
    }
};

} // namespace

std::unique_ptr<Objective> huber_loss(const Schema& schema) {
    return std::make_unique<Robust<HuberShape>>(schema, HuberShape{});
}

} // namespace dt
