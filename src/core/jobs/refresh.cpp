#include "core/jobs/refresh.hpp"

#include "core/base/json_value.hpp"
#include "core/base/limits.hpp"
#include "core/model/imported.hpp"
#include "core/model/model_json.hpp"
#include "core/model/monotone_tree.hpp"
#include "core/model/shrinkage.hpp"
#include "core/options/monotone.hpp"

namespace dt {
namespace {

NodeValues node_values_in(std::string_view options) {
    const Json given = parse_options(options);
    NodeValues values = NodeValues::Renewed;
    for (const auto& [key, value] : given.items()) {
        if (key != "values" || !(value.is_boolean() || value.is_null())) {
            throw Error(Fault::InvalidArgument,
                        concat(key == "values" ? "invalid value for" : "unknown", " option ",
                               in_quotes(key)),
                        R"(The only option is "values", which is true or false.)");
        }
        values = value.is_null() || value.get<bool>() ? NodeValues::Renewed : NodeValues::Kept;
    }
    return values;
}

void check_can_refresh(const Model& model, NodeValues values) {
    if (model.is_ensemble() && values == NodeValues::Renewed) {
        throw Error(Fault::WrongType, "an ensemble's values cannot be refreshed",
                    R"(Train it again, or only recount its nodes with '{"values": false}'.)");
    }
    if (!model.rules.empty() && values == NodeValues::Kept) {
        throw Error(Fault::WrongType, "a rule's values are its counts, so they cannot be kept",
                    R"(Leave out the option "values".)");
    }
    if (values == NodeValues::Kept && !model.holds_numbers() && !can_shrink(model)) {
        throw Error(Fault::LimitExceeded,
                    concat("keeping the values would store more probabilities than the limit of ",
                           limits::probabilities),
                    "Train a smaller model, with trees or max_leaves.");
    }
}

void keep_monotone(Model& model) {
    const Json options = parse_options(model.options);
    if (model.is_one_tree() && options.contains("monotone")) {
        const Options own =
            GivenOptions("auto", JsonObject().add("monotone", options.at("monotone").dump()).text())
                .resolve(model.target.task);
        make_monotone(model, monotone_directions(own, model.features, model.target));
    }
}

Roles roles_for_refresh(std::vector<SourceColumn> source, const Predictor& predictor) {
    Roles roles = roles_for_judging(std::move(source), predictor);
    if (predictor.model().summaries.empty()) {
        Summarizer::add_untested_features(predictor.model(), roles);
    }
    return roles;
}

} // namespace

Refresh::Refresh(std::vector<SourceColumn> source, const SharedModel& model,
                 std::string_view options)
    : JudgingJob(roles_for_refresh(std::move(source), model->predictor), model),
      values_(node_values_in(options)) {
    check_can_refresh(model_, values_);
    for (const Tree& tree : model_.trees) {
        check_interrupts();
        trees_.emplace_back(predictor_, tree);
        counts_.emplace_back(tree.nodes.size());
    }
    if (!model_.rules.empty()) {
        counts_.emplace_back(model_.rules.size());
    }
    if (model_.summaries.empty()) {
        summarizer_.emplace(model_, roles_);
    }
}

Refresh::Actual Refresh::actual_in(std::span<ColumnBatch> batch, std::size_t row) {
    if (model_.is_regression()) {
        return {.number = filter_.target(batch, row)};
    }
    const std::uint32_t label = actual_.of(filter_.target_column(batch), row);
    if (label >= model_.target.classes.size()) {
        throw Error(Fault::InvalidValue,
                    concat("the source has the class ", in_quotes(actual_.names()[label]),
                           ", which the model does not know"),
                    "Leave its rows out, or train a new model." + hint_on_class_names(model_));
    }
    return {.label = label};
}

// A boosted node has no classes, whatever the target.
void Refresh::count(Outcome& counts, Actual actual, double weight) const {
    if (weight > 0) { // A part of a part of a row may be too small for a double.
        model_.holds_numbers() ? count_number(counts, actual.number, weight, model_.has_rates())
                               : count_class(counts, actual.label, weight);
    }
}

// As in training, a row counts for every rule that it meets, and for the default only without one.
void Refresh::count_in_rules(const Prediction& prediction, Actual actual, double weight) {
    bool is_covered = false;
    for (std::size_t i = 0; i < model_.rules.size(); ++i) {
        if (i + 1 < model_.rules.size() ? prediction.meets(model_.rules[i]) : !is_covered) {
            count(counts_.front()[i], actual, weight);
            is_covered = true;
        }
    }
}

void Refresh::append(std::span<ColumnBatch> batch, Workers& workers) {
    const auto count_row = [&](std::size_t row, Prediction& prediction, double weight) {
        const Actual actual = actual_in(batch, row);
        weight_ += weight;
        for (std::size_t tree = 0; tree < trees_.size(); ++tree) {
            trees_[tree].for_each(prediction.inputs, [&](NodeId node, double share) {
                count(counts_[tree][node], actual, weight * share);
            });
        }
        count_in_rules(prediction, actual, weight);
        if (summarizer_) {
            summarizer_->add_prediction(prediction, weight, workers);
        }
    };
    for_each_row(batch, workers, count_row, true);
    if (summarizer_) {
        summarizer_->add_columns(batch, filter_, workers);
    }
}

ResultSet Refresh::run(Workers& workers) {
    end_rows();
    if (weight_ > limits::total_weight) {
        throw Error(Fault::LimitExceeded,
                    concat("the weights add up to more than the limit of ", limits::total_weight),
                    "Divide them by a constant, in a query.");
    }
    // As in training, weights that average under 1 are scaled to average 1.
    const double factor =
        roles_.exposure
            ? 1
            : std::clamp(static_cast<double>(filter_.rows_used()) / weight_, 1.0, 1e300);
    for (std::vector<Outcome>& of_tree : counts_) {
        std::ranges::for_each(of_tree, [&](Outcome& counts) { scale_counts(counts, factor); });
    }
    Model fresh = model_;
    fresh.shrinkage = 0; // The probabilities that followed from the old counts are now written out.
    std::size_t empty = fresh.rules.empty() ? 0 : recount_rules(fresh, std::move(counts_.front()));
    for (std::size_t tree = 0; tree < trees_.size(); ++tree) {
        empty += recount_tree(model_, fresh.trees[tree], std::move(counts_[tree]), values_);
    }
    if (values_ == NodeValues::Renewed) {
        fresh.interval.reset(); // It was the range of other predictions.
        keep_monotone(fresh);
    }
    if (fresh.imported) {
        fresh.imported->weights = Imported::Weights::Rows;
    }
    if (summarizer_) {
        fresh.summaries = write_summaries(summarizer_->summaries(fresh, workers), fresh.features);
    }
    if (empty > 0 && values_ == NodeValues::Renewed) {
        notices_.push_back(
            {concat("no row reaches ", empty, " of the ", fresh.leaves(),
                    fresh.rules.empty() ? " leaves" : " rules"),
             fresh.rules.empty()
                 ? "Such a leaf predicts as its parent does. Use more rows, or prune_at."
                 : "Such a rule predicts as before. Use more rows."});
    }
    ResultSet result;
    result.add_row(write_model(fresh, workers));
    return result;
}

} // namespace dt
