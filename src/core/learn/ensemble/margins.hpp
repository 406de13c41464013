// Boosting's running prediction for every row, and what its loss asks of the next trees.
#pragma once

#include <span>

#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"
#include "core/data/exact_sum.hpp"
#include "core/learn/grow/policy.hpp"

namespace dt {

// The best constant margins for some rows, from any parts of a table.
class StartingMargins {
public:
    explicit StartingMargins(const Policy& policy);

    void add(const Dataset& data, std::span<const Row> rows);
    [[nodiscard]] std::vector<double> margins() const;

    // The same less what class weights added, so that the probabilities are the real ones.
    [[nodiscard]] std::vector<double> base() const;

private:
    const Policy& policy_;
    std::vector<Amount> weights_; // of each class
    ExactSum sum_;
};

// The RMSE or the log loss, likewise.
struct LossSums {
    explicit LossSums(const Schema& schema);
    [[nodiscard]] double loss(const Schema& schema) const;

    ExactSum losses;
    ExactSum masses;
};

// The loss is the squared error or the log loss. Class weights and costs count as row weights.
class Margins {
public:
    // `data` may be a part of the policy's table.
    Margins(const Dataset& data, const Policy& policy, std::span<const double> start);

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] std::span<double> all() { return margins_; }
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

    // No residual is larger.
    [[nodiscard]] double largest_residual() const { return largest_residual_; }

    void add_losses(std::span<const Row> rows, LossSums& sums, const Workers& workers) const;

private:
    double refresh_rows(Row first, Row end);
    // `shares` is scratch space, with a place for each margin.
    [[nodiscard]] double row_loss(Row row, std::span<double> shares) const;

    const Dataset& data_;
    std::size_t rows_;
    std::size_t count_;
    Combination link_;
    double curvature_ = 0; // 0 for regression
    double largest_residual_ = 1;
    Buffer<double> masses_;
    Buffer<double> margins_;
    Buffer<float> residuals_;
};

} // namespace dt
