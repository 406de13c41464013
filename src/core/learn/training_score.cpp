#include "core/learn/training_score.hpp"

#include "core/data/exact_sum.hpp"
#include "core/data/segments.hpp"
#include "core/predict/predictor.hpp"

namespace dt {
namespace {

// No threshold lies inside a bin, so any of its values stands for the row's own.
void load_row(const Predictor& predictor, const Dataset& data, Row row, Prediction& prediction) {
    for (std::size_t i = 0; i < prediction.inputs.size(); ++i) {
        const std::uint32_t feature = predictor.tested_features()[i];
        const Domain& domain = data.schema.domains[feature];
        const Code code = data.columns[feature][row];
        const bool known = code < domain.levels;
        prediction.inputs[i] = {{known && domain.feature.ordered ? domain.lowest_keys[code] : code},
                                known};
    }
}

} // namespace

double training_score(const Model& model, const Dataset& data, Workers& workers) {
    const Phase scoring(workers.progress, "scoring");
    const Predictor predictor(model);
    const Schema& schema = data.schema;
    const double total = schema.weights.real(schema.total_weight);
    std::vector<ExactSum> sums(workers.size(), ExactSum(4 * total));
    workers.run((schema.rows + segment_rows - 1) / segment_rows, [&](std::size_t part,
                                                                     std::size_t worker) {
        Prediction prediction(predictor);
        ExactSum sum = sums[worker];
        const std::size_t end = std::min<std::size_t>(schema.rows, (part + 1) * segment_rows);
        for (auto row = static_cast<Row>(part * segment_rows); row < end; ++row) {
            workers.checkpoint();
            load_row(predictor, data, row, prediction);
            const double weight = data.weights.empty() ? 1 : schema.weights.real(data.weights[row]);
            if (model.is_regression()) {
                const double miss =
                    (prediction.value() - data.numbers[row]) / schema.numbers.spread;
                sum.add(weight * miss * miss);
            } else if (prediction.label() == data.labels[row]) {
                sum.add(weight);
            }
        }
        sums[worker] = sum;
    });
    for (std::size_t worker = 1; worker < sums.size(); ++worker) {
        sums.front().merge(sums[worker]);
    }
    const double mean = sums.front().value() / total;
    return model.is_regression() ? std::sqrt(mean) * schema.numbers.spread : mean;
}

} // namespace dt
