#include "core/engine/score.hpp"

#include "core/base/result_set.hpp"

namespace dt {
namespace {

// Errors are capped at this multiple of the target's spread. Boosting can overshoot the spread.
constexpr double widest_miss = 256;
constexpr double magnification = 0x1p24;

} // namespace

ScoreSums::ScoreSums(const Schema& schema)
    : figure(widest_miss * widest_miss * schema.real_weight()), small_errors(figure) {}

void ScoreSums::add_number(const Dataset& data, Row row, double predicted) {
    const double miss = std::min(widest_miss, std::abs(predicted - data.actual_number(row)) /
                                                  data.schema.numbers.spread);
    const bool is_small = miss * magnification < widest_miss;
    const double size = is_small ? miss * magnification : miss;
    (is_small ? small_errors : figure)
        .add(data.schema.weights.real(data.weight(row)) * size * size);
    weight += data.weight(row);
}

void ScoreSums::add_class(const Dataset& data, Row row, std::uint32_t predicted) {
    figure.add(predicted == data.labels[row] ? data.schema.weights.real(data.weight(row)) : 0);
    weight += data.weight(row);
}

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

ScoreSums score_rows(const Predictor& predictor, const Dataset& data, Row first, Row end,
                     const LeftOut& is_left_out, const Workers& workers) {
    const Model& model = predictor.model();
    Prediction prediction(predictor);
    ScoreSums sum(data.schema);
    std::vector<std::uint32_t> voters;
    for (Row row = first; row < end; ++row) {
        workers.checkpoint();
        if (is_left_out && model.aggregation != Aggregation::Mean) {
            if (!is_left_out(row, 0)) {
                continue;
            }
        } else if (is_left_out) {
            voters.clear();
            for (std::uint32_t tree = 0; tree < model.trees.size(); ++tree) {
                if (is_left_out(row, tree)) {
                    voters.push_back(tree);
                }
            }
            if (voters.empty()) {
                continue;
            }
            prediction.ensemble->ask_only(voters);
        }
        load_row(predictor, data, row, prediction);
        if (model.is_regression()) {
            const double value = prediction.value();
            sum.add_number(data, row, value);
            if (!model.is_one_tree()) {
                sum.positions[position_of_number(value, origin_for(data.schema.numbers))] +=
                    data.weight(row);
            }
        } else if (model.is_one_tree()) {
            sum.add_class(data, row, prediction.label());
        } else {
            const auto [label, shares] = prediction.forecast();
            sum.add_class(data, row, label);
            sum.positions[position_of(shares, model.target.classes.size())] += data.weight(row);
        }
    }
    return sum;
}

PredictionSummary ScoreSums::summary(const Schema& schema) const {
    std::vector<WeightedPosition> all;
    all.reserve(positions.size());
    for (const auto& [position, amount] : positions) {
        all.push_back({position, schema.weights.real(amount)});
    }
    PredictionSummary summary(schema.target, std::move(all));
    summary.origin = origin_for(schema.numbers);
    return summary;
}

std::optional<Score> ScoreSums::score(const Schema& schema, std::string_view kind) const {
    ScoreSums all(schema);
    all.merge(*this);
    const double mean =
        (all.figure.value() + all.small_errors.value() / magnification / magnification) /
        schema.weights.real(weight);
    return only_if(weight > 0,
                   schema.target.task == Task::Regression
                       ? Score{concat(kind, " rmse"), std::sqrt(mean) * schema.numbers.spread}
                       : Score{concat(kind, " accuracy"), mean});
}

} // namespace dt
