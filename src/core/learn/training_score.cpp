#include "core/learn/training_score.hpp"

#include <atomic>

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

double training_accuracy(const Model& model, const Dataset& data, Workers& workers) {
    const Predictor predictor(model);
    const Schema& schema = data.schema;
    const Amount one = schema.weights.one();
    std::atomic<Amount> right = 0;
    workers.run(
        (schema.rows + segment_rows - 1) / segment_rows, [&](std::size_t part, std::size_t) {
            Prediction prediction(predictor);
            Amount right_here = 0;
            const std::size_t end = std::min<std::size_t>(schema.rows, (part + 1) * segment_rows);
            for (auto row = static_cast<Row>(part * segment_rows); row < end; ++row) {
                workers.checkpoint();
                load_row(predictor, data, row, prediction);
                if (prediction.label() == data.labels[row]) {
                    right_here += data.weights.empty() ? one : data.weights[row];
                }
            }
            right += right_here;
        });
    return static_cast<double>(right) / static_cast<double>(schema.total_weight);
}

} // namespace dt
