// The Tweedie deviance, for amounts that are often 0: a Poisson number of gamma amounts.
#include "core/objective/deviance.hpp"

namespace dt {
namespace {

struct TweedieFamily {
    float power;

    [[nodiscard]] Derivatives derivatives(float actual, float log_predicted) const {
        const float seen = actual * portable_exp((1 - power) * log_predicted);
        const float expected = portable_exp((2 - power) * log_predicted);
        return {seen - expected, (power - 1) * seen + (2 - power) * expected};
    }
};

} // namespace

std::unique_ptr<Objective> tweedie_loss(const Schema& schema) {
    return std::make_unique<Deviance<TweedieFamily>>(
        schema, TweedieFamily{static_cast<float>(schema.target.loss.parameter)});
}

} // namespace dt
