#include "core/render/formats.hpp"
#include "core/render/phrases.hpp"

namespace dt {
namespace {

void add_line(std::string& code, std::size_t level, const std::string& line) {
    code.append(code.empty() ? "" : "\n").append(4 * level, ' ').append(line);
    check_result_size(code.size());
}

template <class NodeOrRule>
std::string return_line(const Model& model, const NodeOrRule& outcome) {
    const Verdict verdict = verdict_of(model, outcome);
    const std::string prediction = prediction_phrase(model, outcome, verdict);
    const std::string figures = outcome_phrase(model, outcome, verdict).substr(prediction.size());
    return concat("return ", prediction, figures.empty() ? "" : "  #", figures);
}

std::string rule_code(const Model& model) {
    std::string code;
    for (const Rule& rule : model.rules) {
        const bool is_first = &rule == model.rules.data();
        if (!rule.conditions.empty()) {
            add_line(code, 0,
                     concat(is_first ? "if " : "else if ",
                            conditions_phrase(model, rule.conditions), ":"));
        } else if (!is_first) {
            add_line(code, 0, "else:");
        }
        add_line(code, model.rules.size() > 1 ? 1 : 0, return_line(model, rule));
    }
    return code;
}

// The remark tells what happens to a null, where no branch's condition says so.
std::string unknown_remark(const View& view, const Node& node) {
    if (!node.surrogates.empty()) {
        return "  # if null, go by " + join_each(node.surrogates, ", ", [&](const Surrogate& s) {
                   return feature_phrase(view.model.features[s.feature]);
               });
    }
    return view.model.blends && node.unknown_child == no_node ? "  # if null, blend the branches"
                                                              : "";
}

std::string tree_code(const View& view) {
    const Model& model = view.model;
    const Tree& tree = view.tree;
    std::string code;
    std::vector<NodeId> takes_null; // for each depth, the child that takes a null by default
    const auto enter = [&](NodeId id) {
        const Node& node = tree.nodes[id];
        takes_null.resize(node.depth + 1, no_node);
        if (id > 0) {
            const bool is_first = id == node.parent + 1;
            const Feature& tested = model.features[tree.nodes[node.parent].feature];
            add_line(code, node.depth - 1,
                     concat(is_first ? "if " : "else if ", condition_phrase(model, tree, id),
                            takes_null[node.depth - 1] == id ? or_null_phrase(tested) : "", ":",
                            is_first ? unknown_remark(view, tree.nodes[node.parent]) : ""));
        }
        if (view.shows_children(node)) {
            const bool follows_heaviest =
                !model.blends && node.unknown_child == no_node && node.surrogates.empty();
            takes_null.back() = follows_heaviest ? tree.heaviest_child(node) : no_node;
            return;
        }
        add_line(
            code, node.depth,
            concat(return_line(model, node),
                   node.is_leaf() ? "" : concat(", ", view.leaves_under(id), " leaves hidden")));
    };
    const auto leave = [&](NodeId id) {
        const Node& node = tree.nodes[id];
        if (view.shows_children(node) && has_empty_branch(model, tree, id)) {
            add_line(code, node.depth, "else:");
            add_line(code, node.depth + 1,
                     concat("return ", prediction_phrase(model, node, verdict_of(model, node)),
                            "  # (0)"));
        }
    };
    view.walk(enter, leave);
    return code;
}

} // namespace

std::string pseudo_code(const Model& model, Extent extent) {
    return shows_rules(model, extent) ? rule_code(model) : tree_code(View(model, extent));
}

} // namespace dt
