#include "core/data/weights.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/data/exact_sum.hpp"

namespace dt {

void check_weight(std::optional<double> weight, std::string_view subject) {
    if (!weight || !std::isfinite(*weight) || *weight < 0) {
        throw Error(Fault::InvalidValue,
                    concat(subject, " is ", weight ? number_text(*weight) : "NULL"),
                    "A weight must be a finite number, 0 or more. Correct or filter such rows.");
    }
    if (*weight > limits::total_weight) {
        throw Error(Fault::LimitExceeded,
                    concat(subject, " is ", *weight, ", above the limit of ", limits::total_weight),
                    "Divide the weights by a constant.");
    }
}

WeightScale scale_weights(std::uint64_t rows, double heaviest, double relative,
                          std::optional<double> without_exposure) {
    constexpr int finest_weight_bits = 40;
    const auto count = static_cast<double>(rows);
    const double total = without_exposure.value_or(relative * heaviest);
    if (total > limits::total_weight) {
        throw Error(
            Fault::LimitExceeded,
            concat("the weights add up to ", total, ", above the limit of ", limits::total_weight),
            "Divide the weights by a constant.");
    }
    if (relative * heaviest > limits::total_weight) {
        throw Error(Fault::LimitExceeded,
                    concat("the exposures add up to ", relative * heaviest, ", above the limit of ",
                           limits::total_weight),
                    "Divide the exposures by a constant.");
    }
    const double scaled_total = std::max(total, count);
    return {heaviest, without_exposure || total < count ? scaled_total / relative : 0,
            FixedPoint(scaled_total, finest_weight_bits)};
}

void set_weights(Segments<double> weights, Dataset& data, std::optional<double> without_exposure) {
    Schema& schema = data.schema;
    const auto rows = static_cast<double>(schema.rows);
    if (weights.size() == 0) {
        schema.weights = scale_weights(schema.rows, 1, rows).unit;
        schema.total_weight = schema.weights.amount(rows);
        schema.heaviest_weight = schema.weights.one();
        return;
    }

    double heaviest = 0;
    for (const Buffer<double>& part : weights.parts) {
        heaviest = std::max(heaviest, *std::max_element(part.begin(), part.end()));
    }
    ExactSum relative(1);
    for (const Buffer<double>& part : weights.parts) {
        for (const double weight : part) {
            relative.add(weight / heaviest);
        }
    }
    const WeightScale scale =
        scale_weights(schema.rows, heaviest, relative.value(), without_exposure);
    schema.exposure_unit = without_exposure ? scale.given_per_scaled() : 1;
    schema.weights = scale.unit;
    schema.heaviest_weight = scale.amount(heaviest);
    data.weights = weights.drain<Amount>([&](double weight) { return scale.amount(weight); });
    schema.total_weight = std::accumulate(data.weights.begin(), data.weights.end(), Amount{0});
    if (std::all_of(data.weights.begin(), data.weights.end(),
                    [one = schema.weights.one()](Amount weight) { return weight == one; })) {
        free_storage(data.weights);
    }
}

} // namespace dt
