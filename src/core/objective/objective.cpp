#include "core/objective/objective.hpp"

#include <map>

#include "core/model/summaries.hpp"

namespace dt {

TargetSummary::TargetSummary(const Schema& schema, bool without_dominant_rows)
    : skips_dominant_rows(without_dominant_rows),
      weights(std::max<std::size_t>(1, schema.target.classes.size())),
      scaled_sum(schema.real_weight()), origin(origin_for(schema.numbers)) {}

void TargetSummary::add(const Dataset& data, std::span<const Row> some) {
    const Schema& schema = data.schema;
    rows += some.size();
    for (const Row row : some) {
        if (skips_dominant_rows && data.is_dominant(row)) {
            continue;
        }
        weights[data.labels.empty() ? 0 : data.labels[row]] += data.weight(row);
        if (!data.numbers.empty()) {
            scaled_sum.add(schema.weights.real(data.weight(row)) *
                           schema.numbers.scaled(data.numbers[row]));
        }
        if (!schema.target.loss.is_squared() && !schema.target.loss.is_deviance()) {
            by_number[position_of_number(data.numbers[row], origin, 12)] += data.weight(row);
        }
    }
}

namespace {

template <class Figure>
std::vector<WeightedPosition> ascending_figures(const TargetSummary& summary, Figure figure) {
    std::map<double, Amount> merged;
    for (const auto& [number, weight] : summary.by_number) {
        merged[figure(number)] += weight;
    }
    std::vector<WeightedPosition> shares;
    shares.reserve(merged.size());
    for (const auto& [position, weight] : merged) {
        shares.push_back(
            {position, static_cast<double>(weight) / static_cast<double>(summary.weights[0])});
    }
    return shares;
}

} // namespace

double TargetSummary::quantile(double share) const {
    return origin + quantile_of(ascending_figures(*this, std::identity()), share);
}

double TargetSummary::typical_deviation() const {
    const double median = quantile_of(ascending_figures(*this, std::identity()), 0.5);
    const std::vector<WeightedPosition> distances =
        ascending_figures(*this, [&](double number) { return std::abs(number - median); });
    double mean = 0;
    for (const auto& [distance, share] : distances) {
        mean += distance * share;
    }
    const double typical = quantile_of(distances, 0.5);
    return to_digits(typical > 0 ? typical : mean > 0 ? mean : 1, 3);
}

std::unique_ptr<Objective> make_objective(const Schema& schema,
                                          const std::vector<double>& class_weights) {
    // These follow NumberLoss::Kind.
    constexpr std::array for_numbers{squared_error, absolute_error, huber_loss,   poisson_loss,
                                     gamma_loss,    tweedie_loss,   quantile_loss};
    return schema.target.task == Task::Regression
               ? for_numbers.at(static_cast<std::size_t>(schema.target.loss.kind))(schema)
               : log_loss(schema, class_weights);
}

} // namespace dt
