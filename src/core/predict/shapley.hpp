// Exact Shapley values of a model's features for one row (TreeSHAP).
//
// With only some features present, a leaf counts by the product, over the features on its path, of
// `present` (the share of the row that the feature's splits let through) or `absent` (the share of
// the training weight). Its part in feature i's Shapley value is then
//
//     estimate * (present[i] - absent[i]) * integral from 0 to 1 of the product, over the other
//     features j, of (t * present[j] + (1 - t) * absent[j]) dt.
//
// The integrand is a polynomial, so Gaussian quadrature is exact, and no term cancels another. One
// walk carries the products down the tree and the sums over leaves back up.
#pragma once

#include <span>
#include <vector>

#include "core/predict/ensemble_shapley.hpp"

namespace dt {

struct Attribution {
    double baseline = 0; // the estimate with no feature present
    std::vector<double>
        contributions; // There is one for each feature, and a part's is its column's.
};

// The predictor must outlive it.
class Shapley {
public:
    explicit Shapley(const Predictor& predictor);

    // Explains a class's probability, or its margin in boosting, or without a label the number.
    [[nodiscard]] Attribution of(std::span<const Input> inputs,
                                 std::optional<std::uint32_t> label) const;

private:
    const Predictor* predictor_;
    Quadrature quadrature_; // of a single tree
    std::optional<EnsembleShapley> ensemble_;
};

} // namespace dt
