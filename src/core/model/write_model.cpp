#include "core/base/json.hpp"
#include "core/base/sheet.hpp"
#include "core/model/model_json.hpp"

namespace dt {
namespace {

std::string feature_json(const Feature& feature) {
    JsonObject object;
    object.add("name", json_string(feature.name))
        .add("type", json_string(type_name(feature.type)))
        .add("ordered", feature.ordered ? "true" : "false");
    if (feature.has_categories()) {
        object.add("categories", json_array(feature.categories, json_string));
    }
    return object.text();
}

std::string node_json(NodeId node) {
    return node == no_node ? "null" : concat(node);
}

std::string branch_json(const Model& model, const Tree& tree, const Node& node) {
    switch (node.branch.kind) {
    case Branch::Kind::UpTo:
        return json_string(
            threshold_text(model.features[tree.nodes[node.parent].feature], node.branch.bound));
    case Branch::Kind::Among:
        return json_array(node.branch.categories, [](std::uint32_t code) { return concat(code); });
    case Branch::Kind::Rest:
        break;
    }
    return "null";
}

std::string classes_json(const Node& node, std::size_t class_count) {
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
    return json_array(weights, [](double weight) { return concat(weight); });
}

std::string tree_json(const Model& model, const Tree& tree) {
    const auto column = [&](auto write) { return json_array(tree.nodes, write); };
    const auto test_column = [&](auto write) {
        return column([&](const Node& node) { return node.is_leaf() ? "null" : write(node); });
    };
    return JsonObject()
        .add("parent", column([](const Node& node) { return node_json(node.parent); }))
        .add("branch", column([&](const Node& node) { return branch_json(model, tree, node); }))
        .add("feature", test_column([](const Node& node) { return concat(node.feature); }))
        .add("unknown", test_column([](const Node& node) { return node_json(node.unknown_child); }))
        .add("gain", test_column([](const Node& node) { return concat(node.gain); }))
        .add("weight", column([](const Node& node) { return concat(node.weight); }))
        .add("value", column([&](const Node& node) {
                 return classes_json(node, model.target.classes.size());
             }))
        .text();
}

} // namespace

std::string write_model(const Model& model) {
    const std::string target = JsonObject()
                                   .add("name", json_string(model.target.name))
                                   .add("type", json_string(type_name(model.target.type)))
                                   .text();
    return JsonObject()
        .add("format", concat(model_format))
        .add("algorithm", json_string(model.algorithm))
        .add("task", json_string("classification"))
        .add("target", target)
        .add("classes", json_array(model.target.classes, json_string))
        .add("weight", model.weight_column ? json_string(*model.weight_column) : "null")
        .add("features", json_array(model.features, feature_json))
        .add("options", model.options)
        .add("trees", json_array(model.trees, [&](const Tree& t) { return tree_json(model, t); }))
        .text();
}

} // namespace dt
