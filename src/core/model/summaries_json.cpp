#include "core/base/json.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/model/model_json.hpp"
#include "core/model/read_parts.hpp"
#include "core/model/summaries.hpp"

namespace dt {
namespace {

constexpr std::size_t most_summary_bins = 128;

std::string share_json(double share) {
    return concat(to_digits(std::min(1.0, share), 4));
}

std::string feature_summary_json(const FeatureSummary& summary, const Feature& feature) {
    const auto point_json = [&](Point point) {
        return json_string(threshold_text(feature, point));
    };
    JsonObject object;
    object.add("name", json_string(feature.name)).add("nulls", share_json(summary.nulls));
    if (!feature.ordered) {
        object.add("unseen", share_json(summary.unseen))
            .add("categories",
                 json_array(summary.categories, [](std::uint32_t code) { return concat(code); }));
    } else if (!summary.bounds.empty()) {
        object.add("lowest", point_json(summary.lowest))
            .add("up_to", json_array(summary.bounds, point_json));
    }
    return object.add("shares", json_array(summary.shares, share_json)).text();
}

std::string prediction_summary_json(const PredictionSummary& summary) {
    return JsonObject()
        .add("origin", concat(summary.origin))
        .add("knots", json_array(summary.knots, [](double knot) { return concat(knot); }))
        .add("shares", json_array(summary.shares, share_json))
        .text();
}

FeatureSummary read_feature_summary(const ModelPart& part, std::span<const Feature> features) {
    const auto feature = std::ranges::find(features, part["name"].text(), &Feature::name);
    if (feature == features.end()) {
        part["name"].refuse("is not a feature");
    }
    FeatureSummary summary;
    summary.feature = feature - features.begin();
    summary.nulls = part["nulls"].number(0, 1);
    if (!feature->ordered) {
        summary.unseen = part["unseen"].number(0, 1);
        read_categories(part["categories"], *feature, summary.categories);
    } else if (part.has("lowest")) {
        summary.lowest = read_bound(part["lowest"], *feature);
        const ModelPart bounds = part["up_to"];
        for (std::size_t i = 0; i < bounds.size(1, most_summary_bins); ++i) {
            summary.bounds.push_back(read_bound(bounds.at(i), *feature));
        }
        if (!std::ranges::is_sorted(summary.bounds)) {
            bounds.refuse("is not ascending");
        }
    }
    const std::size_t bins =
        feature->ordered ? summary.bounds.size() : summary.categories.size() + 1;
    summary.shares =
        read_numbers(part["shares"], bins, bins + (feature->ordered ? 0 : most_summary_bins), 0, 1);
    return summary;
}

PredictionSummary read_prediction_summary(const ModelPart& part) {
    constexpr double farthest = 1e300;
    PredictionSummary summary;
    summary.origin = part["origin"].number(-farthest, farthest);
    summary.knots = read_numbers(part["knots"], 1, most_summary_bins, -farthest, farthest);
    if (!std::ranges::is_sorted(summary.knots)) {
        part["knots"].refuse("is not ascending");
    }
    summary.shares = read_numbers(part["shares"], summary.knots.size(), summary.knots.size(), 0, 1);
    return summary;
}

} // namespace

std::string write_summaries(const Summaries& summaries, std::span<const Feature> features) {
    JsonObject object;
    object.add("rows", concat(static_cast<std::uint64_t>(summaries.rows)))
        .add("heaviest", share_json(summaries.heaviest))
        .add("features", json_array(summaries.features, [&](const FeatureSummary& summary) {
                 return feature_summary_json(summary, features[summary.feature]);
             }));
    if (!summaries.predictions.empty()) {
        object.add("predictions", json_array(summaries.predictions, prediction_summary_json));
    }
    if (summaries.are_from_refresh) {
        object.add("from_refresh", "true");
    }
    // It is spelled as a reader finds it, so that writing a model again gives the same text.
    const std::string bytes = model_jsonb(object.text());
    return ModelPart(Jsonb(bytes)).json();
}

Summaries read_summaries(const Model& model) {
    if (model.summaries.empty()) {
        throw Error(Fault::Unsupported,
                    concat("the model has no summaries of its training rows, since it ",
                           model.imported ? "was imported" : "is older than version 1.1.0"),
                    concat("Supply them with refresh(model, source",
                           model.rules.empty() ? R"(, '{"values": false}')" : "",
                           "), on the training rows or others to compare with."));
    }
    const std::string bytes = model_jsonb(concat(R"({"summaries":)", model.summaries, "}"));
    const ModelPart root{Jsonb(bytes)};
    const ModelPart part = root["summaries"];
    const ModelPart features = part["features"];
    Summaries summaries;
    summaries.rows = part["rows"].number(1, limits::rows_of_all_shards);
    summaries.heaviest = part["heaviest"].number(1e-30, 1);
    summaries.are_from_refresh = part.has("from_refresh") && part["from_refresh"].boolean();
    for (std::size_t i = 0; i < features.size(0, model.features.size()); ++i) {
        summaries.features.push_back(read_feature_summary(features.at(i), model.features));
    }
    if (!model.is_one_tree()) {
        const ModelPart predictions = part["predictions"];
        for (std::size_t i = 0; i < predictions.size(1, 2); ++i) {
            summaries.predictions.push_back(read_prediction_summary(predictions.at(i)));
        }
    }
    return summaries;
}

} // namespace dt
