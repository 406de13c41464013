#include "core/jobs/report_features.hpp"

#include "core/jobs/partial_dependence.hpp"
#include "core/jobs/permutation.hpp"
#include "core/jobs/report_json.hpp"

namespace dt::report {
namespace {

constexpr std::size_t main_features = 6;

// This is roughly the time of a prediction, where one tree's is 1.
std::size_t prediction_cost(const Predictor& predictor) {
    const Model& model = predictor.model();
    const std::size_t of_classes = 1 + model.target.classes.size() / 20;
    if (model.is_ensemble()) {
        const std::size_t trees = predictor.packed_trees().trees().size();
        return of_classes + (model.is_boosted() ? 5 + trees / 100 : trees / 6);
    }
    if (!model.rules.empty()) {
        return of_classes + model.rules.size() / 20;
    }
    return of_classes + (model.blends ? model.leaves() / 100 : 0);
}

// A report should take seconds. A clock would make the same report differ from run to run.
std::size_t affordable_predictions(const Predictor& predictor) {
    return std::max<std::size_t>(30'000, 3'000'000 / prediction_cost(predictor));
}

std::size_t sample_capacity(std::size_t predictions, const Roles& roles) {
    return std::clamp<std::size_t>(predictions / (1 + roles.features.size()), 1000, 50'000);
}

using Effect = PartialDependence::Effect;

// Leaves out values that would tell of a few rows, and all but the commonest categories.
void keep_common_values(std::vector<Effect>& effects, bool is_scale, bool is_ordered) {
    constexpr std::size_t most_categories = 10;
    std::vector<Effect> kept;
    std::size_t passed = 0;
    std::size_t known = 0;
    for (const Effect& effect : effects) {
        known = effect.value ? effect.rows_up_to : known;
    }
    for (Effect& effect : effects) {
        const std::size_t from_here_on = known + effect.rows - effect.rows_up_to;
        if ((is_scale && effect.value ? std::min(effect.rows_up_to - passed, from_here_on)
                                      : effect.rows) >= fewest_rows) {
            passed = effect.rows_up_to;
            kept.push_back(std::move(effect));
        }
    }
    if (!is_ordered && kept.size() > most_categories) {
        std::ranges::stable_sort(kept, std::greater(), &Effect::rows);
        kept.resize(most_categories);
    }
    effects = std::move(kept);
}

} // namespace

FeatureFigures::FeatureFigures(const Roles& roles, SharedModel model,
                               std::optional<std::uint32_t> label)
    : source_(roles.source), shared_(std::move(model)), label_(label),
      predictions_(affordable_predictions(shared_->predictor)),
      sample_(roles.wanted(), sample_capacity(predictions_, roles)) {}

// Accuracy would rank noise first for a rare class.
ResultSet FeatureFigures::importance(Workers& workers) const {
    PermutationImportance job(
        source_, shared_, std::string(label_ ? "log_loss" : shared_->model.target.loss.metric()),
        predictions_);
    sample_.replay(job.wanted(), [&](std::span<ColumnBatch> batch) { job.append(batch, workers); });
    return job.run(workers);
}

std::size_t FeatureFigures::dependence_rows() const {
    return std::min({sample_.size(), PartialDependence::usual_rows,
                     predictions_ / (main_features * PartialDependence::most_values)});
}

std::string FeatureFigures::dependence_json(const std::string& name, Workers& workers) const {
    const Model& model = shared_->model;
    PartialDependence job(source_, shared_, name,
                          label_ ? std::optional(model.target.classes[*label_]) : std::nullopt,
                          dependence_rows());
    sample_.replay(job.wanted(), [&](std::span<ColumnBatch> batch) { job.append(batch, workers); });
    std::vector<Effect> effects = job.effects(workers);

    const Feature& feature = model.features[find_feature(model.features, name)];
    const Type type =
        feature.accessor ? feature.type : source_[column_named(source_, name).value()].type.value();
    const bool is_scale = feature.ordered && is_ordered(type);
    const std::size_t values = effects.size();
    keep_common_values(effects, is_scale, feature.ordered);
    const auto effect_json = [](const Effect& effect) {
        return concat("[", effect.value ? json_string(*effect.value) : "null", ",",
                      figure_json(effect.prediction), "]");
    };
    return JsonObject()
        .add("name", json_string(name))
        .add("kind", json_string(!feature.ordered  ? "categories"
                                 : !is_scale       ? "levels"
                                 : is_number(type) ? "numbers"
                                                   : "times"))
        .add("is_partial", !is_scale && effects.size() < values ? "true" : "false")
        .add("effects", json_array(effects, effect_json))
        .text();
}

void FeatureFigures::write(JsonObject& data, Workers& workers) const {
    std::vector<std::string> rises;
    std::vector<std::string> dependence;
    const ResultSet ranked = importance(workers);
    for (std::size_t row = 0; row < ranked.rows(); ++row) {
        const std::string name = ranked.cell(row, 0);
        const char* text = ranked.cell(row, 1);
        const auto point = parse_point(Type::Double, text != nullptr ? text : "0");
        const double rise = point ? number_of(point->key) : 0;
        rises.push_back(concat("[", json_string(name), ",", figure_json(rise), "]"));
        if (rise > 0 && dependence.size() < main_features) {
            dependence.push_back(dependence_json(name, workers));
        }
    }
    const auto part_json = [](std::size_t rows, std::span<const std::string> features) {
        return JsonObject()
            .add("rows", concat(rows))
            .add("features", concat("[", joined(features, ","), "]"))
            .text();
    };
    data.add("importance", part_json(sample_.size(), rises))
        .add("dependence", part_json(dependence_rows(), dependence));
}

} // namespace dt::report
