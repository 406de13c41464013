// Why a model predicts what it does for one row.
#pragma once

#include <span>
#include <string>

#include "core/predict/shapley.hpp"

namespace dt {

// The predictor must outlive it.
class Explainer {
public:
    explicit Explainer(const Predictor& predictor) : predictor_(&predictor), shapley_(predictor) {}

    // A JSON object. `row` has a value for each of the predictor's inputs.
    [[nodiscard]] std::string explain(std::span<const Value> row) const;

private:
    const Predictor* predictor_;
    Shapley shapley_;
};

} // namespace dt
