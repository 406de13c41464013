#include "core/render/formats.hpp"
#include "core/render/phrases.hpp"

namespace dt {
namespace {

class Code {
public:
    void add(std::size_t level, const std::string& line) {
        text_.append(text_.empty() ? "" : "\n").append(4 * level, ' ').append(line);
        check_result_size(text_.size());
    }
    std::string take() { return std::move(text_); }

private:
    std::string text_;
};

template <class Ending>
std::string return_line(const Model& model, const Ending& ending) {
    const Verdict verdict = verdict_of(model, ending);
    const std::string prediction = prediction_phrase(model, ending, verdict);
    return concat("return ", prediction, "  #",
                  outcome_phrase(model, ending, verdict).substr(prediction.size()));
}

std::string rule_code(const Model& model) {
    Code code;
    for (const Rule& rule : model.rules) {
        const bool is_first = &rule == model.rules.data();
        if (!rule.conditions.empty()) {
            code.add(0, concat(is_first ? "if " : "else if ", conditions_phrase(model, rule), ":"));
        } else if (!is_first) {
            code.add(0, "else:");
        }
        code.add(model.rules.size() > 1 ? 1 : 0, return_line(model, rule));
    }
    return code.take();
}

// What happens to a null, where no branch's condition says so.
std::string unknown_remark(const View& view, const Node& node) {
    std::vector<std::string> stand_ins;
    for (const Surrogate& surrogate : node.surrogates) {
        stand_ins.push_back(readable(view.model.features[surrogate.feature].name));
    }
    if (!stand_ins.empty()) {
        return concat("  # if null, go by ", joined(stand_ins, ", "));
    }
    return view.model.blends && node.unknown_child == no_node ? "  # if null, blend the branches"
                                                              : "";
}

std::string tree_code(const View& view) {
    const Model& model = view.model;
    const Tree& tree = view.tree;
    Code code;
    std::vector<NodeId> takes_null; // by default, for each node on the way
    const auto enter = [&](NodeId id) {
        const Node& node = tree.nodes[id];
        takes_null.resize(node.depth + 1, no_node);
        if (id > 0) {
            const bool is_first = id == node.parent + 1;
            code.add(node.depth - 1,
                     concat(is_first ? "if " : "else if ", condition_phrase(model, tree, id),
                            takes_null[node.depth - 1] == id ? " or null:" : ":",
                            is_first ? unknown_remark(view, tree.nodes[node.parent]) : ""));
        }
        if (view.shows_children(node)) {
            const bool follows_heaviest =
                !model.blends && node.unknown_child == no_node && node.surrogates.empty();
            takes_null.back() = follows_heaviest ? tree.heaviest_child(node) : no_node;
            return;
        }
        code.add(
            node.depth,
            concat(return_line(model, node),
                   node.is_leaf() ? "" : concat(", ", view.leaves_under(id), " leaves hidden")));
    };
    const auto leave = [&](NodeId id) {
        const Node& node = tree.nodes[id];
        if (view.shows_children(node) && has_empty_branch(model, tree, id)) {
            code.add(node.depth, "else:");
            code.add(node.depth + 1,
                     concat("return ", prediction_phrase(model, node, verdict_of(model, node)),
                            "  # (0)"));
        }
    };
    view.walk(enter, leave);
    return code.take();
}

} // namespace

std::string pseudo_code(const Model& model, Extent extent) {
    return shows_rules(model, extent) ? rule_code(model) : tree_code(View(model, extent));
}

} // namespace dt
