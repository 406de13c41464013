// The Poisson deviance, for counts: the variance equals the mean.
#include "core/objective/deviance.hpp"

namespace dt {
namespace {

struct PoissonFamily {
    [[nodiscard]] static Derivatives derivatives(float actual, float log_predicted) {
        const float predicted = portable_exp(log_predicted);
        return {actual - predicted, predicted};
    }
};

} // namespace

std::unique_ptr<Objective> poisson_loss(const Schema& schema) {
    return std::make_unique<Deviance<PoissonFamily>>(schema, PoissonFamily{});
}

} // namespace dt
