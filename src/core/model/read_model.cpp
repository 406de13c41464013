#include <algorithm>
#include <set>

#include "core/base/jsonb_text.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/data/value.hpp"
#include "core/model/link.hpp"
#include "core/model/model_json.hpp"
#include "core/model/read_parts.hpp"
#include "core/model/shrinkage.hpp"

namespace dt {
namespace {

int read_format(const ModelPart& format) {
    const double number = format.value().is_number() ? format.value().number().value : 0;
    if (number > newest_format) {
        throw Error(Fault::Unsupported,
                    concat("the model has format ", format.json(), ", newer than format ",
                           newest_format, " which this version of decision_tree reads"),
                    "Install a newer version and run ALTER EXTENSION decision_tree UPDATE.");
    }
    if (number != 1 && number != 2) {
        format.refuse("is not 1 or 2");
    }
    return static_cast<int>(number);
}

void refuse_foreign(const ModelPart& root) {
    if (!root.has("format")) {
        throw Error(Fault::DamagedModel,
                    concat("the model is one of ", root.has("learner") ? "XGBoost" : "LightGBM",
                           ", and must be imported first"),
                    "Use import, as in save(name, import(content)).");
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
    Feature feature{
        std::string(part["name"].text()), read_type(part["type"]), part["ordered"].boolean(), {}};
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

// A part comes after the feature that is its whole column.
Feature read_part(const ModelPart& part, std::span<const Feature> earlier) {
    const auto& names = CalendarPart::names;
    const auto field = std::ranges::find(names, part["part"].text()) - names.begin();
    const CalendarPart read{static_cast<CalendarPart::Field>(field), read_type(part["type"])};
    const auto whole = std::ranges::find(earlier, part["name"].text(), &Feature::name);
    if (!read.exists() || whole == earlier.end() || whole->type != read.column_type) {
        part.refuse("is not a calendar part of an earlier feature");
    }
    Feature feature{whole->name, Type::Integer, true, {}, read};
    feature.accessor = whole->accessor;
    return feature;
}

std::vector<Feature> read_features(const ModelPart& part, bool may_have_parts) {
    std::vector<Feature> features;
    std::set<std::string> names;
    for (std::size_t i = 0; i < part.size(0, limits::features); ++i) {
        if (may_have_parts && part.at(i).has("part")) {
            features.push_back(read_part(part.at(i), features));
            continue;
        }
        features.push_back(read_feature(part.at(i)));
        if (may_have_parts && part.at(i).has("from")) {
            features.back().accessor = read_accessor(part.at(i)["from"], features.back());
        }
        if (!names.insert(features.back().name).second) {
            part.refuse(concat("lists ", in_quotes(features.back().name), " twice"));
        }
    }
    return features;
}

Target read_target(const ModelPart& root) {
    const bool is_regression =
        root["task"].one_of({"classification", "regression"}) == "regression";
    Target target{
        std::string(root["target"]["name"].text()), read_type(root["target"]["type"]),
        is_regression ? Task::Regression : Task::Classification,
        root["classes"].distinct_texts(is_regression ? 0 : 1, is_regression ? 0 : limits::classes)};
    if (!std::is_sorted(target.classes.begin(), target.classes.end())) {
        root["classes"].refuse("is not in bytewise order");
    }
    return target;
}

void check_roles(const ModelPart& root, const Model& model) {
    if (model.weight_column == model.target.name && !model.is_isolation()) {
        root["weight"].refuse("is also the target");
    }
    for (const Feature& feature : model.features) {
        if ((feature.name == model.target.name && !model.is_isolation()) ||
            feature.name == model.weight_column) {
            root["features"].refuse("includes the target or the weight");
        }
    }
}

Decision read_decision(const ModelPart& part, std::size_t classes) {
    constexpr double most = 1e30;
    Decision decision;
    const ModelPart weights = part["class_weights"];
    for (std::size_t i = 0; i < weights.size(classes, classes); ++i) {
        decision.class_weights.push_back(weights.at(i).number(1 / most, most));
    }
    const ModelPart costs = part["costs"];
    for (std::size_t i = 0; i < costs.size(0, classes * classes); ++i) {
        const ModelPart entry = costs.at(i);
        const Decision::Cost cost{entry["actual"].index(classes), entry["predicted"].index(classes),
                                  entry["cost"].number(0, most)};
        const auto place = [](const Decision::Cost& c) { return std::pair(c.actual, c.predicted); };
        if (cost.actual == cost.predicted ||
            (i > 0 && place(cost) <= place(decision.costs.back()))) {
            entry.refuse("is out of order, or is not about an error");
        }
        decision.costs.push_back(cost);
    }
    return decision;
}

void read_options(const ModelPart& options, Model& model) {
    model.options = options.json();
    if (model.is_isolation()) {
        model.unseen = Unseen::Typical;
        return;
    }
    const std::string_view missing =
        options["missing"].one_of({"fractional", "learned", "surrogate", "drop"});
    model.blends = missing == "fractional";
    model.drops = missing == "drop";
    const std::string_view unseen = options["unseen"].one_of({"missing", "error", "typical"});
    model.unseen = unseen == "error"     ? Unseen::Error
                   : unseen == "typical" ? Unseen::Typical
                                         : Unseen::Missing;
    if (model.is_regression()) {
        model.impurity = Impurity::Variance;
    } else if (options.has("criterion") &&
               options["criterion"].one_of({"gain", "gain_ratio", "gini"}) != "gini") {
        model.impurity = Impurity::Entropy;
    }
}

Link read_link(const ModelPart& part, const Model& model) {
    const Target& target = model.target;
    if (model.is_regression()) {
        const bool is_positive = target.loss.is_deviance() || model.is_isolation();
        // Another tool may use the log link under a loss that has no name here.
        static_cast<void>(is_positive      ? part.one_of({"log"})
                          : model.imported ? part.one_of({"identity", "log"})
                                           : part.one_of({"identity"}));
    } else {
        static_cast<void>(part.one_of({target.classes.size() == 2 ? "logistic" : "softmax"}));
    }
    return static_cast<Link>(std::ranges::find(link_names, part.text()) - link_names.begin());
}

void read_ensemble(const ModelPart& root, Model& model) {
    static_cast<void>(model.is_isolation() ? root["task"].one_of({"regression"})
                                           : root["options"]["missing"].one_of({"learned"}));
    if (root.has("score")) {
        model.score = {std::string(root["score"]["metric"].text()),
                       root["score"]["value"].number(0, 1e300)};
    }
    if (model.is_boosted()) {
        model.has_errors = false;
        model.link = read_link(root["link"], model);
        const ModelPart base = root["base"];
        const std::size_t margins = margin_count(model.link, model.target);
        for (std::size_t i = 0; i < base.size(margins, margins); ++i) {
            model.base.push_back(read_term(base.at(i), model));
        }
    }
}

constexpr std::string_view cannot_shrink = "needs a forest of classes, within the limit";

void read_additions_of_format_2(const ModelPart& root, Model& model) {
    if (root.has("positive")) {
        model.target.positive = root["positive"].index(model.target.classes.size() == 2 ? 2 : 0);
    }
    if (root.has("chosen")) {
        model.chosen = root["chosen"].json();
    }
    if (root.has("interval")) {
        model.interval = read_interval(root["interval"], model);
    }
    if (root.has("cutoff")) {
        const ModelPart cutoff = root["cutoff"];
        const std::size_t classes = model.target.classes.size();
        model.decision.cutoff = {cutoff["class"].index(classes > 1 ? classes : 0),
                                 cutoff["probability"].number(0, 1)};
    }
    if (root.has("shrinkage")) {
        model.shrinkage = root["shrinkage"].number(1e-30, 1e30);
        if (!model.is_ensemble() || model.holds_numbers()) {
            root["shrinkage"].refuse(cannot_shrink);
        }
    }
}

} // namespace

// Format 1 ignores the keys that it does not know.
ModelReader::ModelReader(Jsonb root_value, std::size_t trees_apart) {
    const ModelPart root(root_value);
    if (root.has("learner") || root.has("tree_info")) {
        refuse_foreign(root);
    }
    check_nesting(root_value, 1);
    is_format_2_ = read_format(root["format"]) == 2;
    model.algorithm = root["algorithm"].one_of({"id3", "c4.5", "cart", "chaid", "rules", "auto",
                                                "forest", "boosting", "best", "isolation"});
    model.target = read_target(root);
    if (!root["weight"].is_null()) {
        model.weight_column = root["weight"].text();
    }
    model.features = read_features(root["features"], is_format_2_);
    check_roles(root, model);
    if (is_format_2_) {
        read_loss(root, model);
    }

    read_options(root["options"], model);
    if (root.has("decision")) {
        model.decision = read_decision(root["decision"], model.target.classes.size());
    }

    // The algorithm's name implies the structure, and only this function reads it.
    model.aggregation =
        model.algorithm == "forest" ? Aggregation::Mean
        : model.algorithm == "boosting" || model.algorithm == "best" || model.is_isolation()
            ? Aggregation::Sum
            : Aggregation::None;
    if (is_format_2_ && root.has("imported")) {
        read_imported(root, model);
    }
    if (model.is_ensemble()) {
        read_ensemble(root, model);
    }

    const std::size_t fewest = model.algorithm == "rules" ? 0 : 1;
    const ModelPart trees = root["trees"];
    const std::size_t most = model.is_ensemble() ? limits::nodes : fewest;
    tree_count_ = trees.size(0, SIZE_MAX) + trees_apart;
    if (tree_count_ < fewest || tree_count_ > most) {
        trees.refuse_size(tree_count_, fewest, most);
    }
    if (model.is_boosted() && tree_count_ % model.base.size() != 0) {
        trees.refuse("does not have the same number for each class");
    }
    if (tree_count_ == 0) {
        model.rules = read_rules(root["rules"], model);
    }
    if (root.has("summaries")) {
        model.summaries = root["summaries"].json();
    }
    if (is_format_2_) {
        read_additions_of_format_2(root, model);
    }
}

void ModelReader::read_tree(Jsonb value, Tree& tree) {
    const ModelPart root{Jsonb()};
    const ModelPart trees({}, root, "trees");
    const ModelPart part(value, trees, trees_read_++);
    read_nodes(part, model, tree);
    nodes_read_ += tree.nodes.size();
    if (model.shrinkage > 0) {
        if (nodes_read_ * model.target.classes.size() > limits::probabilities) {
            ModelPart({}, root, "shrinkage").refuse(cannot_shrink);
        }
        shrink_probabilities(model, tree);
    }
    if (is_format_2_ && !model.holds_numbers() && part.has("probabilities")) {
        read_probabilities(part["probabilities"], model.target, tree);
    }
}

std::string model_jsonb(std::string_view json) {
    return jsonb_of_text(json, Fault::DamagedModel, "damaged model");
}

Model read_model(std::string_view json) {
    const std::string bytes = model_jsonb(json);
    const Jsonb root(bytes);
    ModelReader reader(root);
    for (Jsonb::Cursor trees = root.find("trees").value().items(); reader.trees_left() > 0;) {
        reader.read_tree(trees.next(), reader.model.trees.emplace_back());
    }
    return std::move(reader.model);
}

} // namespace dt
