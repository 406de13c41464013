#include "core/model/editing.hpp"

#include <cmath>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/model/imported.hpp"

namespace dt {

Model with_cutoff(Model model, std::uint32_t label, double probability) {
    if (std::isnan(probability) || probability < 0 || probability > 1) {
        throw Error(Fault::InvalidArgument,
                    concat("the cutoff ", probability, " is not a probability from 0 to 1"),
                    "Write 20% as 0.2. The function curve shows what each cutoff would give.");
    }
    if (model.target.classes.size() < 2) {
        throw Error(Fault::InvalidArgument, "the model has one class, so a cutoff decides nothing",
                    "Train on rows of two classes or more.");
    }
    model.decision.cutoff = {label, probability};
    model.score.reset(); // It was the score of other predictions.
    for (Rule& rule : model.rules) {
        rule.label = rule.likely_class(model.decision);
    }
    return model;
}

Model pruned_at(Model model, std::int64_t node) {
    if (model.is_ensemble() || model.trees.empty()) {
        throw Error(Fault::WrongType,
                    concat("the model is ", model.is_ensemble() ? "an ensemble" : "a rule set",
                           ", and only a single tree can be pruned"),
                    "Train a tree, as with algorithm auto.");
    }
    require_weights(model, "prune_at");
    std::vector<Node>& nodes = model.trees.front().nodes;
    if (node < 0 || node >= std::ssize(nodes)) {
        throw Error(Fault::InvalidArgument, concat("the tree has no node ", node),
                    concat("The function nodes lists them, from 0 to ", nodes.size() - 1, "."));
    }
    std::vector<bool> becomes_leaf(nodes.size());
    becomes_leaf[node] = true;
    if (!nodes[node].is_leaf()) {
        model.interval.reset(); // It was the range of other predictions.
    }
    cut_back(model.trees.front(), becomes_leaf);
    return model;
}

void cut_back(Tree& tree, const std::vector<bool>& becomes_leaf) {
    std::vector<NodeId> new_ids(tree.nodes.size(), no_node);
    NodeId kept = 0;
    for (NodeId id = 0; id < tree.nodes.size(); ++id) {
        const NodeId parent = tree.nodes[id].parent;
        if (id == 0 || (new_ids[parent] != no_node && !becomes_leaf[parent])) {
            new_ids[id] = kept++;
        }
    }
    const auto renumber = [&](NodeId& id) { id = id == no_node ? id : new_ids[id]; };
    for (NodeId id = 0; Node & node : std::exchange(tree.nodes, {})) {
        if (becomes_leaf[id]) {
            node.children.clear();
            node.surrogates.clear();
            node.unknown_child = no_node;
        }
        if (new_ids[id++] != no_node) {
            renumber(node.parent);
            renumber(node.unknown_child);
            std::ranges::for_each(node.children, renumber);
            tree.nodes.push_back(std::move(node));
        }
    }
}

} // namespace dt
