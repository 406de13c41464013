#include "core/learn/training_score.hpp"

#include "core/base/sheet.hpp"
#include "core/data/segments.hpp"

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

// Boosting can overshoot, so a miss may be several spreads.
constexpr double widest_miss = 256;

ScoreSums add_up(const Model& model, const Dataset& data, const LeftOut& is_left_out,
                 Workers& workers) {
    const Phase scoring(workers.progress, "scoring");
    const Predictor predictor(model);
    const std::size_t rows = data.schema.rows;
    std::vector<ScoreSums> sums(workers.size());
    workers.run(
        (rows + segment_rows - 1) / segment_rows, [&](std::size_t part, std::size_t worker) {
            scoring.reach(static_cast<double>(part * segment_rows), static_cast<double>(rows));
            sums[worker].merge(score_rows(predictor, data, part * segment_rows,
                                          std::min(rows, (part + 1) * segment_rows), is_left_out,
                                          workers));
        });
    for (const ScoreSums& other : std::span(sums).subspan(1)) {
        sums.front().merge(other);
    }
    return sums.front();
}

ExactSum empty_figure(const Schema& schema) {
    return ExactSum(widest_miss * widest_miss * schema.weights.real(schema.total_weight));
}

} // namespace

ScoreSums score_rows(const Predictor& predictor, const Dataset& data, Row first, Row end,
                     const LeftOut& is_left_out, const Workers& workers) {
    const Model& model = predictor.model();
    const Schema& schema = data.schema;
    Prediction prediction(predictor);
    ScoreSums sum{empty_figure(schema)};
    std::vector<std::uint32_t> judges;
    for (Row row = first; row < end; ++row) {
        workers.checkpoint();
        if (is_left_out) {
            judges.clear();
            for (std::uint32_t tree = 0; tree < model.trees.size(); ++tree) {
                if (is_left_out(row, tree)) {
                    judges.push_back(tree);
                }
            }
            if (judges.empty()) {
                continue;
            }
            prediction.ensemble->ask_only(judges);
        }
        load_row(predictor, data, row, prediction);
        const Amount weight = data.weight(row);
        sum.weight += weight;
        if (model.is_regression()) {
            const double miss =
                std::min(widest_miss,
                         std::abs(prediction.value() - data.numbers[row]) / schema.numbers.spread);
            sum.figure.add(schema.weights.real(weight) * miss * miss);
        } else if (prediction.label() == data.labels[row]) {
            sum.figure.add(schema.weights.real(weight));
        }
    }
    return sum;
}

std::optional<Score> ScoreSums::score(const Schema& schema, std::string_view kind) const {
    ExactSum all = empty_figure(schema);
    all.merge(figure);
    const double mean = all.value() / schema.weights.real(weight);
    return only_if(weight > 0,
                   schema.target.task == Task::Regression
                       ? Score{concat(kind, " rmse"), std::sqrt(mean) * schema.numbers.spread}
                       : Score{concat(kind, " accuracy"), mean});
}

Score training_score(const Model& model, const Dataset& data, Workers& workers) {
    return add_up(model, data, nullptr, workers).score(data.schema, "training").value();
}

std::optional<Score> out_of_bag_score(const Model& forest, const Dataset& data,
                                      const LeftOut& is_left_out, Workers& workers) {
    return add_up(forest, data, is_left_out, workers).score(data.schema, "out-of-bag");
}

} // namespace dt
