#include "core/model/editing.hpp"

#include <cmath>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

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
    std::vector<Node>& nodes = model.trees.front().nodes;
    if (node < 0 || node >= std::ssize(nodes)) {
        throw Error(Fault::InvalidArgument, concat("the tree has no node ", node),
                    concat("The function nodes lists them, from 0 to ", nodes.size() - 1, "."));
    }
    Node& leaf = nodes[node];
    leaf.children.clear();
    leaf.surrogates.clear();
    leaf.unknown_child = no_node;

    const auto first = nodes.begin() + node + 1;
    const auto end = std::find_if(first, nodes.end(),
                                  [&](const Node& next) { return next.depth <= leaf.depth; });
    const auto removed = static_cast<NodeId>(end - first);
    nodes.erase(first, end);
    const auto renumber = [&](NodeId& id) { id -= id != no_node && id > node ? removed : 0; };
    for (Node& kept : nodes) {
        renumber(kept.parent);
        renumber(kept.unknown_child);
        std::ranges::for_each(kept.children, renumber);
    }
    return model;
}

} // namespace dt
