#include "core/render/explanation.hpp"

#include <map>

#include "core/base/error.hpp"
#include "core/base/interrupts.hpp"
#include "core/base/json.hpp"
#include "core/base/result_set.hpp"
#include "core/model/imported.hpp"
#include "core/render/phrases.hpp"

namespace dt {
namespace {

// The row as it was given, and as the model reads it.
class ExplainedRow {
public:
    ExplainedRow(const Predictor& predictor, std::span<const Value> values)
        : prediction(predictor), predictor_(predictor), model_(predictor.model()), values_(values) {
        for (std::size_t i = 0; i < values.size(); ++i) {
            prediction.inputs[i] = predictor.converter(i).convert(values[i]);
        }
    }

    [[nodiscard]] std::string rule_path(const Rule& rule) const {
        return json_array(rule.conditions, [&](const Condition& condition) {
            return reading(condition.feature)
                .add("condition", json_string(conditions_phrase(model_, {&condition, 1})))
                .text();
        });
    }

    [[nodiscard]] std::string tree_path(const Tree& tree, NodeId end) const {
        std::vector<std::pair<NodeId, NodeId>> steps; // a node, and the child taken
        if (!tree.nodes[end].is_leaf()) {
            steps.emplace_back(end, no_node);
        }
        for (NodeId id = end; id > 0; id = tree.nodes[id].parent) {
            steps.emplace_back(tree.nodes[id].parent, id);
        }
        std::reverse(steps.begin(), steps.end());
        std::size_t bytes = 0;
        return json_array(steps, [&](std::pair<NodeId, NodeId> step) {
            check_interrupts();
            std::string text = step_json(tree, step.first, step.second);
            check_result_size(bytes += text.size());
            return text;
        });
    }

    Prediction prediction;

private:
    // JSON's own kinds where they fit the feature, whatever type the value came in.
    [[nodiscard]] std::string value_json(std::uint32_t feature) const {
        const Value& value = values_[predictor_.input_of(feature)];
        const Type type = model_.features[feature].column_type();
        if (value.is_null) {
            return "null";
        }
        const std::string text = value_text(value);
        if (is_number(type) && (text == "true" || text == "false")) { // An imported one takes them.
            return text == "true" ? "1" : "0";
        }
        const std::optional<Point> point =
            is_number(type) || type == Type::Boolean ? parse_point(type, text) : std::nullopt;
        if (point && type == Type::Boolean) {
            return point_text(type, *point);
        }
        return point && is_json(text) ? text : json_string(text);
    }

    [[nodiscard]] JsonObject reading(std::uint32_t feature) const {
        return JsonObject()
            .add("feature", json_string(model_.features[feature].name))
            .add("value", value_json(feature));
    }

    [[nodiscard]] std::string step_json(const Tree& tree, NodeId id, NodeId child) const {
        const Node& node = tree.nodes[id];
        JsonObject step = reading(node.feature);
        step.add("node", concat(id));
        step.add("condition",
                 json_string(child == no_node ? any_other_phrase(model_.features[node.feature])
                                              : condition_phrase(model_, tree, child)));
        if (prediction.inputs[predictor_.input_of(node.feature)].known) {
            return step.text();
        }
        const std::optional<std::size_t> surrogate =
            predictor_.tree().deciding_surrogate(id, prediction.inputs.data());
        if (surrogate) {
            step.add("surrogate", reading(node.surrogates[*surrogate].feature).text());
        }
        return step
            .add("unknown", json_string(surrogate                       ? "surrogate"
                                        : node.unknown_child != no_node ? "learned"
                                        : model_.blends                 ? "blended"
                                                                        : "heaviest"))
            .text();
    }

    const Predictor& predictor_;
    const Model& model_;
    std::span<const Value> values_;
};

} // namespace

std::string Explainer::explain(std::span<const Value> row) const {
    const Model& model = predictor_->model();
    require_weights(model, "explain");
    ExplainedRow explained(*predictor_, row);
    Prediction& prediction = explained.prediction;
    JsonObject json;
    std::optional<std::uint32_t> label;
    if (model.is_regression()) {
        json.add("prediction", concat(prediction.value()));
    } else {
        label = prediction.label();
        json.add("prediction", json_string(model.target.classes[*label]));
        json.add("probability", concat(prediction.probabilities()[*label]));
    }
    if (model.link == Link::Log) {
        json.add("margin", concat(prediction.ensemble->outputs(prediction.inputs).front()));
    }
    if (label && model.is_boosted()) {
        const std::span<const double> margins = prediction.ensemble->outputs(prediction.inputs);
        json.add("margin", concat(model.link == Link::Softmax ? margins[*label]
                                  : *label == 1               ? margins[0]
                                                              : -margins[0]));
    }
    if (!model.is_ensemble()) {
        const NodeId leaf = prediction.leaf();
        json.add("leaf", concat(leaf))
            .add("path", model.rules.empty() ? explained.tree_path(model.trees.front(), leaf)
                                             : explained.rule_path(model.rules[leaf]));
    }
    if (!model.rules.empty()) {
        return json.text();
    }

    const Attribution attribution = shapley_.of(prediction.inputs, label);
    JsonObject contributions;
    for (std::size_t i = 0; i < model.features.size(); ++i) {
        if (!model.features[i].part) {
            contributions.add(model.features[i].name, concat(attribution.contributions[i]));
        }
    }
    return json.add("baseline", concat(attribution.baseline))
        .add("contributions", contributions.text())
        .text();
}

ResultSet Explainer::contributions(std::span<const Value> row,
                                   const std::optional<std::string>& class_name) const {
    const Model& model = predictor_->model();
    if (!model.rules.empty()) {
        throw Error(Fault::WrongType, "a rule set has no contributions",
                    "Use explain, which gives the conditions of the rule that fired.");
    }
    require_weights(model, "contributions");
    const Attribution attribution = shapley_.of(ExplainedRow(*predictor_, row).prediction.inputs,
                                                predictor_->label_in_question(class_name));
    std::map<std::uint32_t, Value> columns;
    for (std::size_t input = 0; input < row.size(); ++input) {
        columns.emplace(predictor_->whole_column(predictor_->tested_features()[input]), row[input]);
    }
    ResultSet result_set;
    for (const auto& [column, value] : columns) {
        result_set.add_row(model.features[column].name,
                           value.is_null ? std::nullopt : std::optional(value_text(value)),
                           attribution.contributions[column] + 0.0); // never -0
    }
    return result_set;
}

} // namespace dt
