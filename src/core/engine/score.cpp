#include "core/engine/score.hpp"

#include "core/base/result_set.hpp"

namespace dt {
namespace {

// Errors are capped at this multiple of the target's spread. Boosting can overshoot the spread.
constexpr double widest_miss = 256;
constexpr double magnification = 0x1p24;

// No row's loss is likely to be many times this.
double unit_of_loss(const Schema& schema) {
    const NumberScale& scale = schema.numbers;
    const NumberLoss& loss = schema.target.loss;
    return loss.is_deviance()
               ? to_digits(scale.largest * std::pow(scale.centre, 1 - loss.power()), 3)
           : loss.kind == NumberLoss::Kind::Huber ? scale.spread * scale.spread
                                                  : scale.spread;
}

} // namespace

ScoreSums::ScoreSums(const Schema& schema)
    : figure(widest_miss * widest_miss * schema.real_weight()), small_errors(figure),
      loss_unit(unit_of_loss(schema)), misses(figure), relative_misses(figure),
      negative_total(figure), actual_total(figure), predicted_total(figure) {}

void ScoreSums::add_number(const Dataset& data, Row row, double predicted, const NumberLoss& loss) {
    if (!loss.is_squared()) {
        const double own = loss.of(data.actual_number(row), predicted) / loss_unit;
        figure.add(data.schema.weights.real(data.weight(row)) *
                   std::min(widest_miss * widest_miss, own));
        weight += data.weight(row);
        if (loss.is_deviance()) {
            const double share =
                data.schema.weights.real(data.weight(row)) / data.schema.numbers.largest;
            actual_total.add(share * data.actual_number(row));
            predicted_total.add(share * predicted);
        } else if (loss.kind == NumberLoss::Kind::Quantile) {
            const double miss = data.actual_number(row) - predicted;
            const double real_weight = data.schema.weights.real(data.weight(row));
            misses.add(miss, real_weight);
            if (predicted > 0) {
                relative_misses.add(std::clamp(miss / predicted, -widest_miss, widest_miss),
                                    real_weight * predicted / data.schema.numbers.largest);
            }
            (predicted > 0 ? predicted_total : negative_total)
                .add(real_weight * std::abs(predicted) / data.schema.numbers.largest);
        }
        return;
    }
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
            sum.add_number(data, row, value, model.target.loss);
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

// A shift that suits large amounts can swamp small ones, which a factor does not.
Correction ScoreSums::centre_on_quantile(const Schema& schema) {
    const Misses::Move shift = misses.best_move(schema.target.loss);
    Misses::Move growth = relative_misses.best_move(schema.target.loss);
    growth.added_loss *= schema.numbers.largest;
    ScoreSums all(schema);
    all.merge(*this);
    const bool is_positive = all.negative_total.value() < all.predicted_total.value() / 100;
    const bool scales =
        is_positive && std::abs(growth.size) < 0.5 && growth.added_loss < 0.5 * shift.added_loss;
    ScoreSums change(schema);
    change.figure.add((scales ? growth : shift).added_loss / change.loss_unit);
    figure.merge(change.figure);
    const Correction correction{scales ? 1 + growth.size : 1, scales ? 0 : shift.size};
    move_positions(schema, correction);
    return correction;
}

// A wild value that the model rightly ignores must not multiply every prediction.
double ScoreSums::off_balance(const Schema& schema) const {
    constexpr double most = 1.5;
    ScoreSums all(schema);
    all.merge(*this);
    const double predicted = all.predicted_total.value();
    return predicted > 0
               ? to_digits(std::clamp(all.actual_total.value() / predicted, 1 / most, most), 5)
               : 1;
}

void ScoreSums::move_positions(const Schema& schema, Correction correction) {
    const double origin = origin_for(schema.numbers);
    for (const auto& [position, amount] : std::exchange(positions, {})) {
        positions[position_of_number((origin + position) * correction.factor + correction.shift,
                                     origin)] += amount;
    }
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
    if (const NumberLoss& loss = schema.target.loss; !loss.is_squared()) {
        // The last digits come from the C library, and so may depend on the processor.
        const double value = to_digits(mean * all.loss_unit * schema.loss_factor(), 10);
        return only_if(weight > 0, Score{concat(kind, " ", loss.metric()), value});
    }
    return only_if(weight > 0,
                   schema.target.task == Task::Regression
                       ? Score{concat(kind, " rmse"), std::sqrt(mean) * schema.numbers.spread}
                       : Score{concat(kind, " accuracy"), mean});
}

} // namespace dt
