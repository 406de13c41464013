#include <algorithm>

#include "core/base/interrupts.hpp"
#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "core/model/link.hpp"
#include "core/model/model_json.hpp"

namespace dt {
namespace {

std::string accessor_json(const Accessor& accessor) {
    JsonObject object;
    object.add("column", json_string(accessor.column))
        .add("container",
             json_string(container_names.at(static_cast<std::size_t>(accessor.container))));
    if (is_json(accessor.container)) {
        object.add("path", json_array(accessor.path, json_string));
    }
    if (accessor.element) {
        object.add(accessor.is_bare ? "bare_element" : "element", json_string(*accessor.element));
    }
    if (has_positions(accessor.container)) {
        object.add("position", concat(accessor.position));
    }
    if (accessor.is_mixed) {
        object.add("mixed", "true");
    }
    return object.text();
}

std::string feature_json(const Feature& feature) {
    JsonObject object;
    object.add("name", json_string(feature.name))
        .add("type", json_string(type_name(feature.column_type())))
        .add("ordered", feature.ordered ? "true" : "false");
    if (feature.part) {
        object.add("part", json_string(feature.part->name()));
    } else if (feature.accessor) {
        object.add("from", accessor_json(*feature.accessor));
    }
    if (feature.zero_is_missing) {
        object.add("zero_is_missing", "true");
    }
    if (feature.has_categories()) {
        object.add("categories", json_array(feature.categories, json_string));
    }
    return object.text();
}

std::string node_json(NodeId node) {
    return node == no_node ? "null" : concat(node);
}

std::string bound_json(const Feature& feature, Point bound) {
    return json_string(threshold_text(feature, bound));
}

template <class Number>
std::string numbers_json(const std::vector<Number>& numbers) {
    return json_array(numbers, [](Number number) { return concat(number); });
}

std::string branch_json(const Feature& feature, const Branch& branch) {
    switch (branch.kind) {
    case Branch::Kind::UpTo:
        return bound_json(feature, branch.bound);
    case Branch::Kind::Among:
        return numbers_json(branch.categories);
    case Branch::Kind::Rest:
        break;
    }
    return "null";
}

std::string surrogate_json(const Model& model, const Surrogate& surrogate) {
    const Feature& feature = model.features[surrogate.feature];
    return JsonObject()
        .add("feature", concat(surrogate.feature))
        .add("branch", json_array(surrogate.branches,
                                  [&](const Branch& b) { return branch_json(feature, b); }))
        .text();
}

std::string value_json(const Model& model, const Outcome& node) {
    if (model.holds_numbers()) {
        return concat(node.value);
    }
    const std::size_t class_count = model.target.classes.size();
    constexpr std::size_t most_written_in_full = 8;
    if (class_count > most_written_in_full) {
        JsonObject present;
        for (const ClassWeight& part : node.classes) {
            present.add(concat(part.label), concat(part.weight));
        }
        return present.text();
    }
    std::vector<double> weights(class_count);
    for (const ClassWeight& part : node.classes) {
        weights[part.label] = part.weight;
    }
    return numbers_json(weights);
}

std::string tree_json(const Model& model, const Tree& tree, const Workers& workers) {
    const auto column = [&](auto write) {
        return json_array(tree.nodes, [&](const Node& node) {
            workers.checkpoint();
            return write(node);
        });
    };
    const auto split_column = [&](auto write) {
        return column([&](const Node& node) { return node.is_leaf() ? "null" : write(node); });
    };
    JsonObject object;
    object.add("parent", column([](const Node& node) { return node_json(node.parent); }))
        .add("branch", column([&](const Node& node) {
                 return node.parent == no_node
                            ? "null"
                            : branch_json(model.features[tree.nodes[node.parent].feature],
                                          node.branch);
             }))
        .add("feature", split_column([](const Node& node) { return concat(node.feature); }))
        .add("unknown",
             split_column([](const Node& node) { return node_json(node.unknown_child); }))
        .add("gain", split_column([](const Node& node) { return concat(node.gain); }))
        .add("weight", column([](const Node& node) { return concat(node.weight); }))
        .add("value", column([&](const Node& node) { return value_json(model, node); }));
    if (model.shrinkage == 0 && !tree.nodes.front().probabilities.empty()) {
        object.add("probabilities",
                   column([](const Node& node) { return numbers_json(node.probabilities); }));
    }
    if (model.is_regression() && model.has_errors) {
        object.add(model.has_rates() ? "deviance" : "squared_error",
                   column([](const Node& node) { return concat(node.squared_error); }));
    }
    if (model.has_rates()) {
        object.add("events", column([](const Node& node) { return concat(node.events); }));
    }
    if (std::ranges::any_of(tree.nodes,
                            [](const Node& node) { return !node.surrogates.empty(); })) {
        const auto write = [&](const Surrogate& surrogate) {
            return surrogate_json(model, surrogate);
        };
        object.add("surrogates",
                   column([&](const Node& node) { return json_array(node.surrogates, write); }));
    }
    return object.text();
}

// `others` is an object of the other members. The text is put together once, since it may be huge.
std::string with_trees(std::string_view others, const Model& model, const Workers& all) {
    std::vector<std::string> trees(model.trees.size());
    Workers(all.size(), all).run(trees.size(), [&](std::size_t i, std::size_t) {
        check_interrupts();
        trees[i] = tree_json(model, model.trees[i], all);
    });
    std::string text = R"({"trees":[)";
    std::size_t size = text.size() + others.size() + 2;
    for (const std::string& tree : trees) {
        size += tree.size() + 2;
    }
    text.reserve(size);
    for (std::string& tree : trees) {
        all.checkpoint();
        text.append("\n")
            .append(std::exchange(tree, {}))
            .append(&tree == &trees.back() ? "\n" : ",");
    }
    text.append("],").append(others.substr(1));
    return text;
}

std::string condition_json(const Model& model, const Condition& condition) {
    const Feature& feature = model.features[condition.feature];
    JsonObject object;
    object.add("feature", concat(condition.feature));
    if (condition.above) {
        object.add("above", bound_json(feature, *condition.above));
    }
    if (condition.up_to) {
        object.add("up_to", bound_json(feature, *condition.up_to));
    }
    if (!feature.ordered) {
        object.add("categories", numbers_json(condition.categories));
    }
    return object.text();
}

std::string rule_json(const Model& model, const Rule& rule) {
    return JsonObject()
        .add("conditions", json_array(rule.conditions,
                                      [&](const Condition& c) { return condition_json(model, c); }))
        .add("class", concat(rule.label))
        .add("weight", concat(rule.weight))
        .add("value", value_json(model, rule))
        .text();
}

std::string decision_json(const Decision& decision) {
    const auto cost_json = [](const Decision::Cost& cost) {
        return JsonObject()
            .add("actual", concat(cost.actual))
            .add("predicted", concat(cost.predicted))
            .add("cost", concat(cost.cost))
            .text();
    };
    return JsonObject()
        .add("class_weights", numbers_json(decision.class_weights))
        .add("costs", json_array(decision.costs, cost_json))
        .text();
}

std::string interval_json(const Model& model, const Interval& interval, const Workers& workers) {
    const Model frame = frame_of_interval(model);
    return JsonObject()
        .add("coverage", concat(interval.coverage))
        .add("low", concat(interval.low))
        .add("high", concat(interval.high))
        .add("nonnegative", interval.is_nonnegative ? "true" : "false")
        .add("knots", numbers_json(interval.knots))
        .add("spreads", numbers_json(interval.spreads))
        .add("trees", json_array(interval.trees,
                                 [&](const Tree& tree) { return tree_json(frame, tree, workers); }))
        .text();
}

std::string imported_json(const Imported& imported) {
    return JsonObject()
        .add("format", json_string(imported.format))
        .add("weights",
             json_string(Imported::weight_names.at(static_cast<std::size_t>(imported.weights))))
        .add("single_precision", imported.single_precision ? "true" : "false")
        .text();
}

// Format 1 is written where it will do, so that an older version can read the model.
int format_of(const Model& model) {
    const bool needs_2 =
        model.unseen == Unseen::Typical || model.decision.cutoff ||
        !model.target.loss.is_squared() || model.interval || model.is_isolation() ||
        model.target.positive != 1 || !model.chosen.empty() || model.imported ||
        std::ranges::any_of(model.features,
                            [](const Feature& f) { return f.part || f.accessor; }) ||
        (!model.trees.empty() && !model.trees.front().nodes.front().probabilities.empty());
    return needs_2 ? 2 : 1;
}

} // namespace

std::string write_model(const Model& model, const Workers& workers) {
    const std::string target = JsonObject()
                                   .add("name", json_string(model.target.name))
                                   .add("type", json_string(type_name(model.target.type)))
                                   .text();
    JsonObject object;
    object.add("format", concat(format_of(model)))
        .add("algorithm", json_string(model.algorithm))
        .add("task", json_string(model.is_regression() ? "regression" : "classification"))
        .add("target", target)
        .add("classes", json_array(model.target.classes, json_string))
        .add("weight", model.weight_column ? json_string(*model.weight_column) : "null")
        .add("features", json_array(model.features, feature_json))
        .add("options", model.options);
    if (model.is_boosted()) {
        object.add("link", json_string(link_names.at(static_cast<std::size_t>(model.link))))
            .add("base", numbers_json(model.base));
    }
    if (model.target.positive != 1) {
        object.add("positive", concat(model.target.positive));
    }
    if (const NumberLoss& loss = model.target.loss; !loss.is_squared()) {
        object.add("loss", JsonObject()
                               .add("name", json_string(loss.name()))
                               .add("parameter", concat(loss.parameter))
                               .text());
    }
    if (model.target.exposure) {
        object.add("exposure", json_string(*model.target.exposure));
    }
    if (model.interval) {
        object.add("interval", interval_json(model, *model.interval, workers));
    }
    if (model.imported) {
        object.add("imported", imported_json(*model.imported));
    }
    if (model.shrinkage > 0) {
        object.add("shrinkage", concat(model.shrinkage));
    }
    if (!model.chosen.empty()) {
        object.add("chosen", model.chosen);
    }
    if (model.score) {
        object.add("score", JsonObject()
                                .add("metric", json_string(model.score->metric))
                                .add("value", concat(model.score->value))
                                .text());
    }
    if (!model.rules.empty()) {
        object.add("rules",
                   json_array(model.rules, [&](const Rule& r) { return rule_json(model, r); }));
    }
    if (!model.decision.is_plain()) {
        object.add("decision", decision_json(model.decision));
    }
    if (const std::optional<Decision::Cutoff>& cutoff = model.decision.cutoff) {
        object.add("cutoff", JsonObject()
                                 .add("class", concat(cutoff->label))
                                 .add("probability", concat(cutoff->probability))
                                 .text());
    }
    if (!model.summaries.empty()) {
        object.add("summaries", model.summaries);
    }
    return with_trees(object.text(), model, workers);
}

} // namespace dt
