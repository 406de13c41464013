// The gamma deviance, for positive amounts: only the ratio to the prediction matters.
#include "core/objective/deviance.hpp"

namespace dt {
namespace {

struct GammaFamily {
    [[nodiscard]] static Derivatives derivatives(float actual, float log_predicted) {
        const float ratio = actual * portable_exp(-log_predicted);
        return {ratio - 1, ratio};
    }
};

} // namespace

std::unique_ptr<Objective> gamma_loss(const Schema& schema) {
    return std::make_unique<Deviance<GammaFamily>>(schema, GammaFamily{});
}

} // namespace dt
