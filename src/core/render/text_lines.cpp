#include "core/render/formats.hpp"
#include "core/render/phrases.hpp"

namespace dt {
namespace {

std::string indent(std::size_t levels) {
    std::string text;
    for (std::size_t level = 0; level < levels; ++level) {
        text += "|   ";
    }
    return text;
}

std::string ending(const View& view, NodeId id) {
    const Node& node = view.tree.nodes[id];
    return concat(outcome_phrase(view.model, node, verdict_of(view.model, node)),
                  node.is_leaf() ? "" : concat(" ... ", view.leaves_under(id), " leaves hidden"));
}

ResultSet rule_lines(const Model& model) {
    ResultSet lines;
    for (const Rule& rule : model.rules) {
        const std::string condition = concat(lines.rows() == 0 ? "if " : "else if ",
                                             conditions_phrase(model, rule.conditions));
        lines.add_row(concat(rule.conditions.empty() ? "otherwise" : condition, ": ",
                             outcome_phrase(model, rule, verdict_of(model, rule))));
    }
    return lines;
}

ResultSet tree_lines(const View& view) {
    const Model& model = view.model;
    ResultSet lines;
    const auto enter = [&](NodeId id) {
        const Node& node = view.tree.nodes[id];
        if (id > 0) {
            lines.add_row(concat(indent(node.depth - 1), condition_phrase(model, view.tree, id),
                                 view.shows_children(node) ? "" : ": " + ending(view, id)));
        } else if (!view.shows_children(node)) {
            lines.add_row(ending(view, id));
        }
    };
    const auto leave = [&](NodeId id) {
        const Node& node = view.tree.nodes[id];
        if (view.shows_children(node) && has_empty_branch(model, view.tree, id)) {
            lines.add_row(concat(indent(node.depth), any_other_phrase(model.features[node.feature]),
                                 ": ", prediction_phrase(model, node, verdict_of(model, node)),
                                 " (0)"));
        }
    };
    view.walk(enter, leave);
    return lines;
}

} // namespace

ResultSet text_lines(const Model& model, Extent extent) {
    if (model.is_ensemble()) {
        return tree_lines(View(chosen_tree(model, extent.tree), Extent{extent.max_depth, {}}));
    }
    return shows_rules(model, extent) ? rule_lines(model) : tree_lines(View(model, extent));
}

} // namespace dt
