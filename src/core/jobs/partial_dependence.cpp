#include "core/jobs/partial_dependence.hpp"

#include "core/evaluate/distinct_values.hpp"
#include "core/evaluate/metric.hpp"
#include "core/evaluate/model_columns.hpp"

namespace dt {
namespace {

Roles roles_with(std::vector<SourceColumn> source, const Predictor& predictor,
                 std::uint32_t feature) {
    Roles roles = roles_for_predicting(std::move(source), predictor);
    add_feature(roles, predictor.model().features[feature]);
    return roles;
}

} // namespace

PartialDependence::PartialDependence(std::vector<SourceColumn> source, SharedModel model,
                                     const std::string& feature,
                                     const std::optional<std::string>& class_name,
                                     std::size_t most_rows)
    : shared_(std::move(model)), feature_(find_feature(shared_->model.features, feature)),
      label_(predictor_.label_in_question(class_name)), most_rows_(most_rows),
      rows_(roles_with(std::move(source), predictor_, feature_), shared_->model) {}

// Of too many values, an ordered column keeps evenly spaced quantiles, and another its commonest.
std::vector<PartialDependence::Setting>
PartialDependence::settings_in(std::span<const Row> sample) const {
    const std::size_t column = predictor_.tested_features().size();
    const Type type = rows_.roles().features[column].feature.type;
    DistinctValues values(type);
    std::vector<Row> examples;
    std::vector<std::size_t> counts;
    for (const Row row : sample) {
        const std::uint32_t id = values.add(rows_.value(column, row));
        examples.resize(values.size(), row);
        counts.resize(values.size());
        ++counts[id];
    }
    std::vector<std::uint32_t> ascending = values.ascending();
    const bool has_null = !values.text(ascending.back());
    const Feature& feature = predictor_.model().features[feature_];
    if (feature.ordered && is_textual(type)) {
        // Text and enums follow the model's order, and those that it does not know come last.
        const InputConverter converter(feature, Unseen::Missing);
        std::vector<std::pair<bool, Point>> places;
        for (const Row row : examples) {
            const Input input = converter.convert(rows_.value(column, row));
            places.emplace_back(!input.known, input.point);
        }
        std::ranges::stable_sort(ascending, {}, [&](std::uint32_t id) { return places[id]; });
    }
    std::vector<std::uint32_t> known(ascending.begin(), ascending.end() - (has_null ? 1 : 0));
    std::vector<bool> is_kept(values.size(), known.size() <= most_values);
    if (feature.ordered) {
        const std::size_t rows = sample.size() - (has_null ? counts[ascending.back()] : 0);
        for (std::size_t i = 0, through = 0, at = 0; i < most_values && rows > 0; ++i) {
            for (; through <= (2 * i + 1) * rows / (2 * most_values); ++at) {
                through += counts[known[at]];
            }
            is_kept[known[at - 1]] = true;
        }
    } else {
        std::ranges::stable_sort(known, std::greater(),
                                 [&](std::uint32_t id) { return counts[id]; });
        for (std::size_t i = 0; i < std::min(most_values, known.size()); ++i) {
            is_kept[known[i]] = true;
        }
    }
    std::vector<Setting> settings;
    for (std::size_t passed = 0; const std::uint32_t id : ascending) {
        passed += counts[id];
        if (is_kept[id] || !values.text(id)) {
            settings.push_back(
                {rows_.value(column, examples[id]), {values.text(id), counts[id], passed}});
        }
    }
    return settings;
}

std::vector<PartialDependence::Effect> PartialDependence::effects(Workers& workers) {
    const Phase scoring(workers.progress, "scoring");
    rows_.finish(notices_);
    Buffer<Row> sample = rows_.shuffled(0, workers);
    sample.resize(std::min(sample.size(), most_rows_));
    const std::size_t inputs = predictor_.tested_features().size();
    Buffer<Input> converted;
    for (const Row row : sample) {
        workers.checkpoint();
        for (std::size_t input = 0; input < inputs; ++input) {
            converted.push_back(predictor_.converter(input).convert(rows_.value(input, row)));
        }
    }

    const std::vector<Setting> settings = settings_in(sample);
    std::vector<Moments> means(settings.size());
    workers.run(settings.size(), [&](std::size_t setting, std::size_t) {
        std::vector<std::pair<std::size_t, Input>> fixed; // the column, and its parts
        for (std::size_t input = 0; input < inputs; ++input) {
            if (predictor_.whole_column(predictor_.tested_features()[input]) == feature_) {
                fixed.emplace_back(input,
                                   predictor_.converter(input).convert(settings[setting].value));
            }
        }
        Prediction prediction(predictor_);
        for (std::size_t i = 0; i < sample.size(); ++i) {
            workers.checkpoint();
            std::copy_n(converted.data() + i * inputs, inputs, prediction.inputs.begin());
            for (const auto& [input, value] : fixed) {
                prediction.inputs[input] = value;
            }
            means[setting].add(label_ ? prediction.probabilities()[*label_] : prediction.value(),
                               rows_.weight(sample[i]));
        }
    });
    std::vector<Effect> effects;
    for (std::size_t i = 0; i < settings.size(); ++i) {
        effects.emplace_back(settings[i].effect).prediction = means[i].average();
    }
    return effects;
}

ResultSet PartialDependence::run(Workers& workers) {
    ResultSet result_set;
    for (const Effect& effect : effects(workers)) {
        result_set.add_row(effect.value, effect.prediction);
    }
    return result_set;
}

} // namespace dt
