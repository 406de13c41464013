#include "core/jobs/drift.hpp"

#include <numeric>

#include "core/base/interrupts.hpp"
#include "core/evaluate/model_columns.hpp"

namespace dt {
namespace {

// A feature that no split tests is read only if the source has it.
Roles roles_for_drift(std::vector<SourceColumn> source, const Predictor& predictor,
                      const Summaries& summaries) {
    Roles roles = roles_for_predicting(std::move(source), predictor);
    for (const FeatureSummary& summary : summaries.features) {
        const Feature& feature = predictor.model().features[summary.feature];
        if (!place_of_feature(roles, feature.name) && column_named(roles.source, feature.name)) {
            add_feature(roles, feature);
        }
    }
    if (roles.features.empty()) {
        throw Error(Fault::UnknownColumn, "the source has none of the model's features",
                    "Give its columns the names that they had in training.");
    }
    return roles;
}

// The rows that end at an inner node are those that its children lack.
std::vector<WeightedPosition> positions_in_training(const Model& model) {
    const std::vector<Node>& nodes = model.trees.front().nodes;
    std::vector<WeightedPosition> positions;
    for (const Node& node : nodes) {
        double weight = node.weight;
        for (const NodeId child : node.children) {
            weight -= nodes[child].weight;
        }
        positions.push_back({position_of(model, node), std::max(0.0, weight)});
    }
    return positions;
}

} // namespace

Drift::Drift(std::vector<SourceColumn> source, SharedModel model)
    : shared_(std::move(model)),
      roles_(roles_for_drift(std::move(source), shared_->predictor, summaries_)),
      at_nodes_(model_.is_one_tree() ? model_.trees.front().nodes.size() : 0) {
    for (const PredictionSummary& summary : summaries_.predictions) {
        at_knots_.emplace_back(summary.knots.size());
    }
    for (const FeatureSummary& summary : summaries_.features) {
        const Feature& feature = model_.features[summary.feature];
        if (const std::optional<std::size_t> place = place_of_feature(roles_, feature.name)) {
            columns_.push_back({&summary, *place, {feature, summary}});
        }
    }
    if (model_.is_one_tree() && (model_.blends || model_.drops || model_.unseen == Unseen::Error)) {
        ends_.emplace(shared_->predictor, model_.trees.front());
    }
}

void Drift::add_predictions(std::span<const ColumnBatch> batch, std::span<const double> weights,
                            const Workers& workers) {
    Prediction prediction(shared_->predictor);
    for (std::size_t row = 0; row < weights.size(); ++row) {
        if (row % 16 == 0 || prediction.start == 0) {
            workers.checkpoint();
            check_interrupts();
        }
        ends_ ? inputs_.load_all(batch, row, prediction) : inputs_.load(batch, row, prediction);
        if (ends_) {
            ends_->for_each(prediction.inputs, [&](NodeId node, double share) {
                at_nodes_[node] += weights[row] * share;
            });
        } else if (model_.is_one_tree()) {
            at_nodes_[prediction.leaf()] += weights[row];
        } else {
            const double position =
                model_.is_regression()
                    ? position_of_number(prediction.value(), summaries_.predictions.front().origin)
                    : position_of(prediction.forecast().shares, model_.target.classes.size());
            for (std::size_t i = 0; i < at_knots_.size(); ++i) {
                summaries_.predictions[i].spread({position, weights[row]}, at_knots_[i]);
            }
        }
    }
}

void Drift::append(std::span<ColumnBatch> batch, Workers& workers) {
    filter_.apply(batch);
    std::vector<double> weights(batch.front().rows);
    for (std::size_t row = 0; row < weights.size(); ++row) {
        weights[row] = filter_.weight(batch, row);
        weight_ += weights[row];
        squared_weights_ += static_cast<long double>(weights[row]) * weights[row];
    }
    for (Column& column : columns_) {
        column.drift.add(batch[column.place], roles_.features[column.place].feature.type, weights);
    }
    add_predictions(batch, weights, workers);
}

double Drift::index_of_predictions(double rows) {
    if (model_.is_one_tree()) {
        const std::vector<WeightedPosition> nodes = positions_in_training(model_);
        const PredictionSummary& summary =
            summaries_.predictions.emplace_back(model_.target, nodes);
        at_knots_.emplace_back(summary.knots.size());
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            summary.spread({nodes[node].position, at_nodes_[node]}, at_knots_.front());
        }
    }
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < at_knots_.size(); ++i) {
        least = std::min(least, stability_index({summaries_.predictions[i].shares, summaries_.rows},
                                                {at_knots_[i], rows}));
    }
    return least;
}

ResultSet Drift::run(Workers& /*workers*/) {
    filter_.check_some_rows_are_used();
    // Uneven weights make rows count for fewer (Kish). In training the heaviest row tells roughly.
    const auto rows = static_cast<double>(weight_ * weight_ / squared_weights_);
    summaries_.rows = std::min(summaries_.rows, 2 / summaries_.heaviest);
    std::vector<std::pair<double, const Column*>> ranked;
    for (const Column& column : columns_) {
        ranked.emplace_back(stability_index({column.drift.shares_then(), summaries_.rows},
                                            {column.drift.weights_now(), rows}),
                            &column);
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& one) { return one.first; });

    ResultSet result;
    for (const auto& [index, column] : ranked) {
        const std::vector<double>& now = column->drift.weights_now();
        const double total = std::accumulate(now.begin(), now.end(), 0.0);
        result.add_row(model_.features[column->summary->feature].name, index,
                       column->summary->nulls, now[now.size() - 2] / total, column->summary->unseen,
                       now.back() / total);
    }
    result.add_row("(prediction)", index_of_predictions(rows), std::nullopt, std::nullopt,
                   std::nullopt, std::nullopt);

    advise(rows);
    return result;
}

void Drift::advise(double rows) {
    const std::optional<std::string> absent = model_.weight_column && !roles_.weight
                                                  ? model_.weight_column
                                              : !roles_.exposure ? model_.target.exposure
                                                                 : std::nullopt;
    if (absent) {
        notices_.push_back({concat("the training rows were weighted by ", in_quotes(*absent),
                                   ", which the source lacks, so that may look like drift"),
                            "Add the column, unless it only counted repeated rows."});
    }
    // Over ten bins and the unseen values, this is the index that two samples of one table expect.
    if (const double by_chance = 10 * (1 / rows + 1 / summaries_.rows); by_chance > 0.05) {
        notices_.push_back(
            {concat("with ", model_.weight_column || model_.target.exposure ? "the worth of " : "",
                    std::round(summaries_.rows), " rows then and ", std::round(rows),
                    " now, chance alone gives a psi of about ", to_digits(by_chance, 1)),
             "Trust only values far above that, or use more rows."});
    }
}

} // namespace dt
