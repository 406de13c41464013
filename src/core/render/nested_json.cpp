#include <algorithm>

#include "core/base/json.hpp"
#include "core/render/formats.hpp"
#include "core/render/phrases.hpp"
#include "core/render/sql_text.hpp"

namespace dt {
namespace {

// Keys are bare values only if all of a node's are, or a value could be mistaken for a phrase.
bool has_branch_per_value(const Tree& tree, const Node& node) {
    return node.unknown_child == no_node && std::ranges::all_of(node.children, [&](NodeId child) {
               return tree.nodes[child].branch.categories.size() == 1;
           });
}

} // namespace

std::string nested_json(const Model& model, Extent extent) {
    const View view(model, extent);
    const Tree& tree = view.tree;
    std::string text;
    std::vector<bool> has_bare_keys(tree.nodes.size());
    const auto label = [&](const Node& node) {
        const std::string prediction = verdict_of(model, node).prediction;
        return model.is_regression() ? prediction : json_string(prediction);
    };
    const auto add_key = [&](const std::string& key) {
        text.append(text.back() == '{' ? "" : ", ").append(json_string(key)).append(": ");
        check_result_size(text.size());
    };

    const auto enter = [&](NodeId id) {
        const Node& node = tree.nodes[id];
        if (id > 0) {
            const Feature& tested = model.features[tree.nodes[node.parent].feature];
            add_key(has_bare_keys[node.parent] ? tested.categories[node.branch.categories.front()]
                                               : values_phrase(model, tree, id));
        }
        if (view.shows_children(node)) {
            has_bare_keys[id] = has_branch_per_value(tree, node);
            const Feature& feature = model.features[node.feature];
            const std::string tested =
                feature.accessor ? feature_phrase(feature) : sql_part(feature, feature.name);
            text += concat("{", json_string(tested), ": {");
        } else {
            text += label(node);
        }
    };
    const auto leave = [&](NodeId id) {
        const Node& node = tree.nodes[id];
        if (!view.shows_children(node)) {
            return;
        }
        if (has_empty_branch(model, tree, id)) {
            const std::string majority = label(node);
            for (const std::uint32_t category : unlisted_categories(model, tree, id)) {
                const std::string& value = model.features[node.feature].categories[category];
                add_key(has_bare_keys[id]
                            ? value
                            : "= " + value_phrase(model.features[node.feature], value));
                text += majority;
            }
        }
        text += "}}";
    };
    view.walk(enter, leave);
    return text;
}

} // namespace dt
