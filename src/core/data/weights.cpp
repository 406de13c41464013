#include "core/data/weights.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/data/exact_sum.hpp"

namespace dt {
namespace {

constexpr int finest_weight_bits = 40;

// The sum as a multiple of `heaviest`, which keeps the tiniest weights from underflowing.
double relative_sum(const Segments<double>& weights, double heaviest) {
    ExactSum sum(1);
    for (const Buffer<double>& part : weights.parts) {
        for (const double weight : part) {
            sum.add(weight / heaviest);
        }
    }
    return sum.value();
}

} // namespace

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

void set_weights(Segments<double> weights, Dataset& data) {
    Schema& schema = data.schema;
    const auto rows = static_cast<double>(schema.rows);
    if (weights.size() == 0) {
        schema.weights = FixedPoint(rows, finest_weight_bits);
        schema.total_weight = schema.weights.amount(rows);
        return;
    }

    double heaviest = 0;
    for (const Buffer<double>& part : weights.parts) {
        heaviest = std::max(heaviest, *std::max_element(part.begin(), part.end()));
    }
    const double relative = relative_sum(weights, heaviest);
    const double total = relative * heaviest;
    if (total > limits::total_weight) {
        throw Error(
            Fault::LimitExceeded,
            concat("the weights add up to ", total, ", above the limit of ", limits::total_weight),
            "Divide the weights by a constant.");
    }
    schema.weights = FixedPoint(std::max(total, rows), finest_weight_bits);
    data.weights = weights.drain<Amount>([&](double weight) {
        const double scaled = total < rows ? weight / heaviest * (rows / relative) : weight;
        return std::max<Amount>(1, schema.weights.amount(scaled));
    });
    schema.total_weight = std::accumulate(data.weights.begin(), data.weights.end(), Amount{0});
    if (std::all_of(data.weights.begin(), data.weights.end(),
                    [one = schema.weights.one()](Amount weight) { return weight == one; })) {
        free_storage(data.weights);
    }
}

} // namespace dt
