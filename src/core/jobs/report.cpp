#include "core/jobs/report.hpp"

#include "core/base/json_value.hpp"
#include "core/data/target_reader.hpp"
#include "core/jobs/report_json.hpp"
#include "core/model/imported.hpp"
#include "core/render/export/document.hpp"
#include "core/render/formats.hpp"
#include "core/render/usable_summaries.hpp"

namespace dt {
namespace {

std::optional<std::uint32_t> reported_class(const Model& model, const report::Options& options) {
    if (model.is_regression() || options.named_class) {
        return options.named_class;
    }
    if (model.decision.cutoff) {
        return model.decision.cutoff->label;
    }
    const auto classes = static_cast<std::uint32_t>(model.target.classes.size());
    return classes == 2 ? model.target.positive : classes - 1;
}

// Without summaries, only the root of an unweighted tree tells.
double training_rows_of(const Model& model) {
    const Summaries summaries = usable_summaries(model);
    if (model.imported || summaries.are_from_refresh) {
        return undefined;
    }
    if (summaries.rows > 0) {
        return summaries.rows;
    }
    return model.is_one_tree() && !model.weight_column && !model.target.exposure
               ? std::round(model.trees.front().nodes.front().weight)
               : undefined;
}

std::string description_json(const Predictor& predictor) {
    const Model& model = predictor.model();
    const std::string_view kind = model.is_one_tree()   ? "tree"
                                  : model.is_boosted()  ? "boosting"
                                  : model.is_ensemble() ? "forest"
                                                        : "rules";
    JsonObject object;
    object.add("kind", json_string(kind))
        .add("algorithm", json_string(model.algorithm))
        .add("size",
             concat(model.is_ensemble() ? predictor.packed_trees().trees().size() : model.leaves()))
        .add("target", json_string(model.target.name))
        .add("weight", model.weight_column ? json_string(*model.weight_column) : "null")
        .add("exposure", model.target.exposure ? json_string(*model.target.exposure) : "null")
        .add("metric", json_string(model.is_regression() ? model.target.loss.metric() : "log_loss"))
        .add("rows", report::figure_json(training_rows_of(model)))
        .add("options", model.imported ? "{}" : model.options); // They were not training's.
    if (model.imported) {
        object.add("tool", json_string(tool_name(*model.imported)));
    }
    if (model.target.loss.kind == NumberLoss::Kind::Quantile) {
        object.add("quantile", concat(model.target.loss.parameter));
    }
    if (const std::optional<Score>& score = model.score) {
        object.add("scores",
                   JsonObject().add(score->metric, report::figure_json(score->value)).text());
    }
    if (const std::optional<Decision::Cutoff>& cutoff = model.decision.cutoff) {
        object.add("cutoff", concat("[", json_string(model.target.classes[cutoff->label]), ",",
                                    cutoff->probability, "]"));
    }
    return object.text();
}

} // namespace

ModelReport::ModelReport(std::vector<SourceColumn> source, const SharedModel& model,

                         std::string_view options, std::optional<std::string> history)
    : JudgingJob(roles_for_judging(std::move(source), model->predictor), model),
      options_(options, predictor_), history_(std::move(history)),
      label_(reported_class(model_, options_)), features_(roles_, model, label_) {
    if (label_) {
        classes_.emplace(model_, *label_);
    }
}

void ModelReport::append(std::span<ColumnBatch> batch, Workers& workers) {
    const ColumnBatch& target = filter_.target_column(batch);
    for_each_row(batch, workers, [&](std::size_t row, Prediction& prediction, double weight) {
        weight_ += weight;
        if (classes_) {
            classes_->add(actual_.of(target, row), prediction.forecast(), weight, workers);
        } else {
            numbers_.add(model_, actual_number(batch, row), prediction);
        }
    });
    features_.append(batch);
}

// What the page must not show is left out of the file too.
std::string ModelReport::history_json() const {
    if (!history_) {
        return "null";
    }
    const Json row = parse_json(*history_, Fault::InvalidValue, "the model's scores");
    JsonObject object;
    for (const std::string_view key :
         {"name", "version", "source", "scores", "note", "trained_at", "trained_by"}) {
        if (row.contains(key) && !row[key].is_null() &&
            (key != "source" || options_.shows_source)) {
            object.add(key, row[key].dump());
        }
    }
    return object.text();
}

std::string ModelReport::picture_json() const {
    if (model_.is_ensemble() || !model_.has_weights()) {
        return "null";
    }
    const auto featured = model_.target.classes.size() == 2 ? label_ : options_.named_class;
    return json_string(svg_picture(model_, {options_.max_depth, {}}, {.featured = featured}));
}

ResultSet ModelReport::run(Workers& workers) {
    const Phase scoring(workers.progress, "scoring");
    end_rows();
    const RowCounts rows = filter_.counts();
    JsonObject data;
    data.add("title", options_.title ? json_string(*options_.title) : "null")
        .add("model", description_json(predictor_))
        .add("history", history_json())
        .add("rows", concat(rows.used))
        .add("skipped", concat(rows.skipped()))
        .add("weight", report::figure_json(weight_))
        .add("is_weighted", roles_.weight ? "true" : "false")
        .add("picture", picture_json());
    classes_ ? classes_->write(data, workers) : numbers_.write(model_.target.loss, data);
    features_.write(data, workers);

    ResultSet result_set;
    result_set.add_row(html_document(report_assets(), data.text()));
    return result_set;
}

} // namespace dt
