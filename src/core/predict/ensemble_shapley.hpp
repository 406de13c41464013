// The Shapley values of shapley.hpp, for an ensemble's packed trees.
//
// Every split has two children and the row takes just one, so the walk is simpler than a single
// tree's. It carries four abscissas at once in a vector. They serve a tree whose paths test up to
// eight columns, and a deeper one is walked again for each further four.
#pragma once

#include <map>

#include "core/predict/predictor.hpp"
#include "core/predict/quadrature.hpp"

namespace dt {

// The predictor must outlive it.
class EnsembleShapley {
public:
    explicit EnsembleShapley(const Predictor& predictor);

    // Adds the parts of every `stride`-th tree from `first` on to each feature's contribution, and
    // returns their part of the baseline. Without a label it explains the leaves' numbers.
    double add(std::span<const Input> inputs, std::optional<std::uint32_t> label, std::size_t first,
               std::size_t stride, std::span<double> contributions) const;

private:
    const Predictor* predictor_;
    std::vector<std::uint32_t> columns_; // for each input, the feature that is its whole column
    std::size_t depth_ = 0;
    std::map<std::size_t, Quadrature> quadratures_; // by their size
    std::vector<const Quadrature*> quadrature_of_tree_;
};

} // namespace dt
