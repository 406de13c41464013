#include "core/evaluate/paired.hpp"

#include "core/base/radix_sort.hpp"
#include "core/data/key.hpp"
#include "core/evaluate/metric.hpp"

namespace dt {

void PairedMeans::add(std::array<double, 2> losses, double weight) {
    const long double own = weight;
    const Terms terms{own, own * losses[0], own * (losses[0] - losses[1])};
    ++rows_;
    for (std::size_t i = 0; i < terms.size(); ++i) {
        sums_[i] += terms[i];
        for (std::size_t j = 0; j < terms.size(); ++j) {
            products_[i][j] += terms[i] * terms[j];
        }
    }
}

double PairedMeans::standard_error(long double first, long double second) const {
    Terms factors{0, first - second, second};
    factors[0] = -(factors[1] * sums_[1] + factors[2] * sums_[2]) / sums_[0];
    long double squares = 0;
    for (std::size_t i = 0; i < factors.size(); ++i) {
        for (std::size_t j = 0; j < factors.size(); ++j) {
            squares += factors[i] * factors[j] * products_[i][j];
        }
    }
    return rows_ < 2 ? undefined
                     : static_cast<double>(
                           std::sqrt(std::max(0.0L, squares) * rows_ / (rows_ - 1)) / sums_[0]);
}

PairedFigure PairedMeans::means() const {
    return {{static_cast<double>(sums_[1] / sums_[0]),
             static_cast<double>(std::max(0.0L, sums_[1] - sums_[2]) / sums_[0])},
            standard_error(1, 1)};
}

// By the delta method, a root varies as its square does, over twice the root.
PairedFigure PairedMeans::roots_of_means() const {
    const std::array<double, 2> squares = means().values;
    const std::array roots{std::sqrt(squares[0]), std::sqrt(squares[1])};
    const auto slope = [](double root) { return root > 0 ? 0.5 / root : 0; };
    return {roots, standard_error(slope(roots[0]), slope(roots[1]))};
}

// A row's placement is the share of the other class's rows with which it is in the right order.
void PairedAucs::replace_by_placements(std::size_t model, std::array<double, 2> totals,
                                       const Workers& workers) {
    Buffer<Scored> spare;
    radix_sort(
        rows_, spare, [&](const Scored& row) { return unsigned_key(key_of(row.scores[model])); },
        workers);
    std::array<double, 2> below{};
    for (std::size_t first = 0, end = 0; first < rows_.size(); first = end) {
        workers.checkpoint();
        std::array<double, 2> tied{};
        for (; end < rows_.size() && rows_[end].scores[model] == rows_[first].scores[model];
             ++end) {
            tied[rows_[end].is_actual ? 1 : 0] += rows_[end].weight;
        }
        for (Scored& row : std::span(rows_).subspan(first, end - first)) {
            row.scores[model] = row.is_actual ? (below[0] + tied[0] / 2) / totals[0]
                                              : 1 - (below[1] + tied[1] / 2) / totals[1];
        }
        below = {below[0] + tied[0], below[1] + tied[1]};
    }
}

PairedFigure PairedAucs::finish(const Workers& workers) {
    std::array<double, 2> totals{};
    for (const Scored& row : rows_) {
        totals[row.is_actual ? 1 : 0] += row.weight;
    }
    if (totals[0] == 0 || totals[1] == 0) {
        return {{undefined, undefined}, undefined};
    }
    replace_by_placements(0, totals, workers);
    replace_by_placements(1, totals, workers);
    std::array<PairedMeans, 2> of_classes;
    for (const Scored& row : rows_) {
        workers.checkpoint();
        of_classes[row.is_actual ? 1 : 0].add(row.scores, row.weight);
    }
    const PairedFigure of_actual = of_classes[1].means();
    return {of_actual.values,
            std::hypot(of_actual.standard_error, of_classes[0].means().standard_error)};
}

} // namespace dt
