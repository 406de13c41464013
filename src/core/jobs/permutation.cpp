#include "core/jobs/permutation.hpp"

#include <map>

#include "core/evaluate/actual_classes.hpp"
#include "core/evaluate/class_scores.hpp"
#include "core/evaluate/number_scores.hpp"
#include "core/model/importance.hpp"

namespace dt {
namespace {

constexpr std::size_t part_rows = 512;

} // namespace

PermutationImportance::PermutationImportance(std::vector<SourceColumn> source, SharedModel model,
                                             const std::optional<std::string>& metric,
                                             std::size_t most_predictions)
    : shared_(std::move(model)),
      rows_(roles_for_judging(std::move(source), predictor_), shared_->model),
      most_predictions_(most_predictions) {
    if (metric || !model_.target.loss.is_squared()) {
        goal_.emplace(metric, model_.target);
    }
    std::map<std::uint32_t, std::vector<std::size_t>> inputs;
    for (const std::uint32_t feature : predictor_.tested_features()) {
        inputs[predictor_.whole_column(feature)].push_back(predictor_.input_of(feature));
    }
    for (auto& [column, of_column] : inputs) {
        inputs_by_column_.push_back(std::move(of_column));
    }
}

double PermutationImportance::loss(Prediction& prediction, Row row) const {
    const Dataset& outcomes = rows_.outcomes();
    if (model_.is_regression()) {
        const double miss = prediction.value() - outcomes.numbers[row];
        return miss * miss;
    }
    const std::uint32_t actual = label_of_class_[outcomes.labels[row]];
    if (goal_) {
        return ProbabilityLosses(actual, prediction.forecast().shares, model_.target.classes.size())
            .log_loss;
    }
    return prediction.label() == actual ? 0 : 1;
}

// Calls visit(row, prediction, trial) for a part of the rows. Trial 0 is the row as it is, and then
// come the shuffles of each column in turn.
//
// In shuffle s, a row takes its value from the row s + 1 places on in the random order. So no row
// keeps its own, and on a tiny table each gets every other's.
template <class Visit>
void PermutationImportance::for_each_shuffle(std::span<const Row> order, std::size_t first,
                                             Columns columns, const Workers& workers,
                                             Visit visit) const {
    const std::size_t count = std::min(part_rows, order.size() - first);
    Prediction prediction(predictor_);
    const std::size_t inputs = prediction.inputs.size();
    Buffer<Input> converted((count + shuffles_) * inputs);
    for (std::size_t input = 0; input < inputs; ++input) {
        for (std::size_t i = 0; i < count + shuffles_; ++i) {
            converted[i * inputs + input] = predictor_.converter(input).convert(
                rows_.value(input, order[(first + i) % order.size()]));
        }
    }
    for (std::size_t i = 0; i < count; ++i) {
        const Row row = order[first + i];
        std::size_t trial = 0;
        std::copy_n(converted.data() + i * inputs, inputs, prediction.inputs.begin());
        visit(row, prediction, trial++);
        for (const std::vector<std::size_t>& column : columns) {
            const auto take_from = [&](std::size_t other) {
                for (const std::size_t input : column) {
                    prediction.inputs[input] = converted[other * inputs + input];
                }
            };
            workers.checkpoint();
            for (std::size_t shuffle = 0; shuffle < shuffles_; ++shuffle) {
                take_from(i + shuffle + 1);
                visit(row, prediction, trial++);
            }
            take_from(i);
        }
    }
}

// The accuracy, the log loss and the RMSE add up over rows, so one pass serves all columns. The
// parts are added up in order, so the threads have no say in the rounding.
std::vector<double> PermutationImportance::by_losses(std::span<const Row> order,
                                                     const Phase& permuting, Workers& workers) {
    const std::size_t trials = 1 + inputs_by_column_.size() * shuffles_;
    std::vector<Buffer<double>> parts((order.size() + part_rows - 1) / part_rows);
    workers.run(parts.size(), [&](std::size_t part, std::size_t) {
        permuting.reach(static_cast<double>(part), static_cast<double>(parts.size()));
        Buffer<double>& sums = parts[part] =
            Buffer<double>(trials + 1, 0); // The last is the weight.
        double weight = 0;
        for_each_shuffle(order, part * part_rows, inputs_by_column_, workers,
                         [&](Row row, Prediction& prediction, std::size_t trial) {
                             if (trial == 0) {
                                 sums.back() += weight = rows_.weight(row);
                             }
                             sums[trial] += weight * loss(prediction, row);
                         });
    });
    Buffer<double>& all = parts.front();
    for (const Buffer<double>& part : std::span(parts).subspan(1)) {
        std::ranges::transform(part, all, all.begin(), std::plus());
    }

    const auto error = [&](std::size_t trial) {
        const double mean = all[trial] / all.back();
        return model_.is_regression() ? std::sqrt(mean) : mean;
    };
    if (!model_.is_regression() && !goal_) {
        advise_on_accuracy(1 - error(0));
    }
    std::vector<double> rises;
    for (std::size_t column = 0; column < inputs_by_column_.size(); ++column) {
        Moments rise;
        for (std::size_t shuffle = 0; shuffle < shuffles_; ++shuffle) {
            rise.add(error(1 + column * shuffles_ + shuffle) - error(0));
        }
        rises.push_back(rise.average());
    }
    return rises;
}

void PermutationImportance::advise_on_accuracy(double accuracy) {
    std::vector<double> weights(label_of_class_.size());
    double all = 0;
    for (Row row = 0; row < rows_.size(); ++row) {
        weights[rows_.outcomes().labels[row]] += rows_.weight(row);
        all += rows_.weight(row);
    }
    if (!inputs_by_column_.empty() && is_near_baseline(accuracy, std::ranges::max(weights) / all)) {
        notices_.push_back({"the model is hardly more accurate than the commonest class, so "
                            "accuracy cannot rank its features",
                            "Add a metric, such as 'auc' or 'log_loss', as a third argument."});
    }
}

double PermutationImportance::metric_lost(std::span<const Row> order, Columns column,
                                          const Workers& workers) const {
    const Dataset& outcomes = rows_.outcomes();
    std::vector<ClassScores> classes(1 + shuffles_, ClassScores(model_));
    std::vector<NumberScores> numbers(classes.size());
    for (std::size_t first = 0; first < order.size(); first += part_rows) {
        for_each_shuffle(order, first, column, workers,
                         [&](Row row, Prediction& prediction, std::size_t trial) {
                             if (model_.is_regression()) {
                                 numbers[trial].add(model_, rows_.actual_number(row), prediction);
                                 return;
                             }
                             const auto [label, shares] = prediction.forecast();
                             classes[trial].add(label_of_class_[outcomes.labels[row]], label,
                                                shares, rows_.weight(row), workers);
                         });
    }
    const auto merit = [&](std::size_t trial) {
        return goal_.value().sign() *
               goal_.value().value_in(model_.is_regression()
                                          ? numbers[trial].metrics()
                                          : classes[trial].sums(workers).metrics());
    };
    const double unshuffled = merit(0);
    Moments lost;
    for (std::size_t trial = 1; trial < classes.size(); ++trial) {
        lost.add(unshuffled - merit(trial));
    }
    return lost.average();
}

std::vector<double> PermutationImportance::by_metric(std::span<const Row> order,
                                                     const Phase& permuting,
                                                     Workers& workers) const {
    std::vector<double> lost(inputs_by_column_.size());
    workers.run(lost.size(), [&](std::size_t column, std::size_t) {
        permuting.reach(static_cast<double>(column), static_cast<double>(lost.size()));
        lost[column] = metric_lost(order, Columns(inputs_by_column_).subspan(column, 1), workers);
    });
    return lost;
}

ResultSet PermutationImportance::run(Workers& workers) {
    const Phase permuting(workers.progress, "permuting");
    rows_.finish(notices_);
    const Target& target = rows_.outcomes().schema.target;
    std::uint32_t next_unseen = model_.target.classes.size();
    std::vector<std::string> unseen;
    for (const std::string& name : target.classes) {
        workers.checkpoint();
        const std::optional<std::uint32_t> label = label_in(model_, target.type, name);
        label_of_class_.push_back(label ? *label : next_unseen++);
        if (!label && model_.imported) {
            unseen.push_back(name);
        }
    }
    advise_on_classes(model_, unseen, unseen.size() < target.classes.size(), notices_);
    if (goal_) {
        goal_->find_class(model_.target);
    }
    constexpr std::size_t enough_rows = 1'000'000;
    const std::size_t affordable = std::min(
        enough_rows, most_predictions_ / std::max<std::size_t>(1, inputs_by_column_.size()));
    shuffles_ =
        std::min(rows_.size() - 1, std::clamp<std::size_t>(affordable / rows_.size(), 1, 10));

    const Buffer<Row> order = rows_.shuffled(0, workers);
    const bool adds_up = !goal_ || goal_->metric() == "log_loss" || goal_->metric() == "rmse";
    const std::vector<double> of_columns =
        adds_up ? by_losses(order, permuting, workers) : by_metric(order, permuting, workers);
    std::vector<double> importance(model_.features.size());
    for (std::size_t column = 0; column < of_columns.size(); ++column) {
        const std::uint32_t feature =
            predictor_.tested_features()[inputs_by_column_[column].front()];
        importance[predictor_.whole_column(feature)] = of_columns[column];
    }
    return list_importance(model_, importance);
}

} // namespace dt
