// Boosting's running margins and gradients, for the rows of a table or of a part of one.
#pragma once

#include <array>

#include "core/base/workers.hpp"
#include "core/histogram/newton.hpp"
#include "core/objective/objective.hpp"

namespace dt {

// The weighted losses of some rows, which may be added in any order.
struct LossSums {
    explicit LossSums(const Schema& schema);
    [[nodiscard]] double mean() const { return losses.value() / weights.value(); }

    ExactSum losses;
    ExactSum weights;
};

class Margins {
public:
    Margins(const Dataset& rows, const Objective& objective, std::span<const double> start);

    const Dataset& data;
    const std::size_t count; // the number of margins of each row

    [[nodiscard]] std::span<double> all() { return margins_; }
    [[nodiscard]] std::span<double> of(std::size_t margin) {
        return {&margins_[margin * rows_], rows_};
    }
    [[nodiscard]] std::span<const double> of(std::size_t margin) const {
        return {&margins_[margin * rows_], rows_};
    }
    [[nodiscard]] std::span<float> gradients(std::size_t margin) {
        return {&gradients_[margin * rows_], rows_};
    }
    [[nodiscard]] std::span<const float> gradients(std::size_t margin) const {
        return {&gradients_[margin * rows_], rows_};
    }

    // Has the objective find the gradients for the margins as they are now.
    GradientBounds refresh(Workers& workers);

    // Calls visit(row, gradient, hessian) with both weighted and in `units`. No hessian is 0.
    template <class Visit>
    void for_each_gradient(std::size_t margin, std::span<const Row> rows, const Newton& units,
                           Visit visit) const {
        const double per_gradient = 1 / units.gradients.real(1);
        const double per_hessian = 1 / units.hessians.real(1);
        const std::span<const float> unweighted = gradients(margin);
        std::array<double, 512> hessians;
        for (std::size_t first = 0; first < rows.size(); first += hessians.size()) {
            const auto some = rows.subspan(first, std::min(hessians.size(), rows.size() - first));
            objective_.find_hessians(*this, margin, some, std::span(hessians).first(some.size()));
            for (std::size_t i = 0; const Row row : some) {
                visit(row, static_cast<Amount>(weight(row) * unweighted[row] * per_gradient),
                      static_cast<Amount>(weight(row) * hessians[i++] * per_hessian) + 1);
            }
        }
    }

    void add_losses(std::span<const Row> rows, LossSums& sums, const Workers& workers) const;

private:
    [[nodiscard]] double weight(Row row) const { return weights_.empty() ? 1 : weights_[row]; }

    const Objective& objective_;
    std::size_t rows_;
    Buffer<double> weights_; // They include the class weights.
    Buffer<double> margins_;
    Buffer<float> gradients_;
};

} // namespace dt
