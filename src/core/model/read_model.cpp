#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/data/value.hpp"
#include "core/model/model_json.hpp"
#include "core/model/read_tree.hpp"

namespace dt {
namespace {

void check_format(const ModelPart& format) {
    if (format.json().is_number() && format.json() > model_format) {
        throw Error(Fault::Unsupported,
                    concat("the model has format ", format.json().dump(), ", newer than format ",
                           model_format, " which this version of decision_tree reads"),
                    "Install a newer version and run ALTER EXTENSION decision_tree UPDATE.");
    }
    if (format.json() != model_format) {
        format.refuse(concat("is not ", model_format));
    }
}

Type read_type(const ModelPart& part) {
    const std::optional<Type> type = type_named(part.text());
    if (!type) {
        part.refuse(concat("is ", in_quotes(part.text()), ", which is not a supported type"));
    }
    return *type;
}

Feature read_feature(const ModelPart& part) {
    Feature feature{part["name"].text(), read_type(part["type"]), part["ordered"].boolean(), {}};
    if (!feature.has_categories()) {
        return feature;
    }
    const ModelPart categories = part["categories"];
    feature.categories = categories.distinct_texts(0, limits::categories);
    for (std::size_t i = 0; i < feature.categories.size() && !is_textual(feature.type); ++i) {
        const std::optional<Point> point = parse_point(feature.type, feature.categories[i]);
        if (!point || point_text(feature.type, {point->key}) != feature.categories[i]) {
            categories.at(i).refuse(concat("is not a value of type ", type_name(feature.type)));
        }
    }
    return feature;
}

std::vector<Feature> read_features(const ModelPart& part) {
    std::vector<Feature> features;
    std::set<std::string> names;
    for (std::size_t i = 0; i < part.size(0, limits::features); ++i) {
        features.push_back(read_feature(part.at(i)));
        if (!names.insert(features.back().name).second) {
            part.refuse(concat("lists ", in_quotes(features.back().name), " twice"));
        }
    }
    return features;
}

Target read_target(const ModelPart& root) {
    static_cast<void>(root["task"].one_of({"classification"}));
    Target target{root["target"]["name"].text(), read_type(root["target"]["type"]),
                  Task::Classification, root["classes"].distinct_texts(1, limits::classes)};
    if (!std::is_sorted(target.classes.begin(), target.classes.end())) {
        root["classes"].refuse("is not in bytewise order");
    }
    return target;
}

} // namespace

Model read_model(std::string_view json) {
    const Json document = parse_json(json, Fault::DamagedModel, "damaged model");
    const ModelPart root(document);
    check_format(root["format"]);

    Model model;
    model.algorithm = root["algorithm"].one_of({"id3", "c4.5"});
    model.target = read_target(root);
    if (!root["weight"].is_null()) {
        model.weight_column = root["weight"].text();
    }
    model.features = read_features(root["features"]);

    const ModelPart options = root["options"];
    model.blends = options["missing"].one_of({"fractional"}) == "fractional";
    model.refuses_unseen = options["unseen"].one_of({"missing", "error"}) == "error";
    model.options = options.json().dump();

    const ModelPart trees = root["trees"];
    for (std::size_t i = 0; i < trees.size(1, 1); ++i) {
        model.trees.push_back(read_tree(trees.at(i), model));
    }
    return model;
}

} // namespace dt
