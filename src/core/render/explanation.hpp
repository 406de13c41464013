// Why a model predicts what it does for one row.
#pragma once

#include <span>
#include <string>

#include "core/base/result_set.hpp"
#include "core/predict/shapley.hpp"

namespace dt {

// The predictor must outlive it.
class Explainer {
public:
    explicit Explainer(const Predictor& predictor) : predictor_(&predictor), shapley_(predictor) {}

    // A JSON object. `row` has a value for each of the predictor's inputs.
    [[nodiscard]] std::string explain(std::span<const Value> row) const;

    // The columns are feature, value and contribution, with a row for each column that is tested.
    [[nodiscard]] ResultSet contributions(std::span<const Value> row,
                                          const std::optional<std::string>& class_name) const;

private:
    const Predictor* predictor_;
    Shapley shapley_;
};

} // namespace dt
