#include "core/learn/training_score.hpp"

#include "core/base/sheet.hpp"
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

// Without `is_left_out`, every tree judges every row.
std::optional<Score> score(const Model& model, const Dataset& data, std::string_view kind,
                           const LeftOut& is_left_out, Workers& workers) {
    const Phase scoring(workers.progress, "scoring");
    const Predictor predictor(model);
    const Schema& schema = data.schema;
    struct Sums {
        ExactSum figure;
        Amount weight = 0;
    };
    // Boosting can overshoot, so a miss may be several spreads.
    constexpr double widest_miss = 256;
    std::vector<Sums> sums(workers.size(), {ExactSum(widest_miss * widest_miss *
                                                     schema.weights.real(schema.total_weight))});
    workers.run((schema.rows + segment_rows - 1) / segment_rows, [&](std::size_t part,
                                                                     std::size_t worker) {
        Prediction prediction(predictor);
        Sums sum = sums[worker];
        std::vector<std::uint32_t> judges;
        const std::size_t end = std::min<std::size_t>(schema.rows, (part + 1) * segment_rows);
        scoring.reach(static_cast<double>(part * segment_rows), static_cast<double>(schema.rows));
        for (auto row = static_cast<Row>(part * segment_rows); row < end; ++row) {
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
                    std::min(widest_miss, std::abs(prediction.value() - data.numbers[row]) /
                                              schema.numbers.spread);
                sum.figure.add(schema.weights.real(weight) * miss * miss);
            } else if (prediction.label() == data.labels[row]) {
                sum.figure.add(schema.weights.real(weight));
            }
        }
        sums[worker] = sum;
    });
    Sums& all = sums.front();
    for (const Sums& other : std::span(sums).subspan(1)) {
        all.figure.merge(other.figure);
        all.weight += other.weight;
    }
    const double mean = all.figure.value() / schema.weights.real(all.weight);
    return only_if(all.weight > 0,
                   model.is_regression()
                       ? Score{concat(kind, " rmse"), std::sqrt(mean) * schema.numbers.spread}
                       : Score{concat(kind, " accuracy"), mean});
}

} // namespace

Score training_score(const Model& model, const Dataset& data, Workers& workers) {
    return score(model, data, "training", nullptr, workers).value();
}

std::optional<Score> out_of_bag_score(const Model& forest, const Dataset& data,
                                      const LeftOut& is_left_out, Workers& workers) {
    return score(forest, data, "out-of-bag", is_left_out, workers);
}

} // namespace dt
