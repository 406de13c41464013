// Boosting's running prediction for every row, and what its loss asks of the next trees.
#pragma once

#include <span>

#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"
#include "core/learn/grow/policy.hpp"

namespace dt {

// The loss is the squared error or the log loss. Class weights and costs count as row weights.
class Margins {
public:
    // They start at the best constant for `rows`.
    Margins(const Dataset& data, const Policy& policy, std::span<const Row> rows);

    [[nodiscard]] std::size_t count() const { return start_.size(); }

    // The start, less what class weights added, so that the probabilities are the real ones.
    [[nodiscard]] std::vector<double> base() const;

    [[nodiscard]] std::span<double> of(std::size_t margin) {
        return std::span(margins_).subspan(margin * rows_, rows_);
    }

    // Works out the residuals for the margins as they are now.
    void refresh(Workers& workers);

    // The negative gradients of a row of weight 1. A number's is in units of the target's spread.
    [[nodiscard]] std::span<const float> residuals(std::size_t margin) const {
        return std::span(residuals_).subspan(margin * rows_, rows_);
    }
    [[nodiscard]] double hessian(double residual) const {
        return curvature_ == 0 ? 1 : curvature_ * std::abs(residual) * (1 - std::abs(residual));
    }
    [[nodiscard]] double mass(Row row) const { return masses_.empty() ? 1 : masses_[row]; }

    // No sum of the rows' gradients, or of their hessians, is larger.
    [[nodiscard]] double most_gradient() const { return total_mass_ * largest_residual_; }
    [[nodiscard]] double most_hessian() const { return total_mass_; }

    // The RMSE or the log loss.
    [[nodiscard]] double loss(std::span<const Row> rows, const Workers& workers) const;

private:
    void find_start(std::span<const Row> rows);
    double refresh_rows(Row first, Row end);
    [[nodiscard]] double row_loss(Row row) const;

    const Dataset& data_;
    const Policy& policy_;
    std::size_t rows_;
    Combination link_;
    double curvature_ = 0; // 0 for regression
    double total_mass_ = 0;
    double largest_residual_ = 1;
    std::vector<double> start_;
    Buffer<double> masses_;
    Buffer<double> margins_;
    Buffer<float> residuals_;
};

} // namespace dt
