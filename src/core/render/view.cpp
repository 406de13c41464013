#include "core/render/view.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/model/imported.hpp"

namespace dt {
namespace {

const Tree& tree_at(const Model& model, std::int64_t index) {
    if (model.trees.empty()) {
        throw Error(Fault::WrongType, "the model is a rule set, which has no tree",
                    "Read it whole, with rules, show or nodes.");
    }
    if (index < 0 || static_cast<std::size_t>(index) >= model.trees.size()) {
        throw Error(Fault::InvalidArgument, concat("the model has no tree ", index),
                    model.trees.size() == 1
                        ? "Its only tree has the number 0."
                        : concat("Its trees are numbered 0 to ", model.trees.size() - 1, "."));
    }
    return model.trees[index];
}

} // namespace

std::int64_t depth_limit(Extent extent) {
    const std::int64_t depth = extent.max_depth.value_or(INT64_MAX);
    if (depth < 0) {
        throw Error(Fault::InvalidArgument, concat("max_depth is ", depth),
                    "Use 0 or more, or leave it out.");
    }
    return depth;
}

Model chosen_tree(const Model& ensemble, std::optional<std::int64_t> index) {
    if (!index) {
        throw Error(
            Fault::InvalidArgument,
            concat("the model has ", ensemble.trees.size(), " trees, and none is chosen"),
            R"(Choose one, as in show(model, tree => 0) or with the option {"tree": 0}. For the whole model, use importance, explain or the format sql.)");
    }
    Model one{.algorithm = ensemble.algorithm,
              .target = ensemble.target,
              .weight_column = ensemble.weight_column,
              .features = ensemble.features,
              .options = ensemble.options,
              .decision = ensemble.decision,
              .trees = {tree_at(ensemble, *index)}};
    one.summaries = ensemble.summaries;
    one.unseen = ensemble.unseen;
    one.has_errors = ensemble.has_errors;
    one.imported = ensemble.imported;
    if (one.imported) {
        one.imported->single_precision = false; // One tree has nothing to add up.
    }
    Target& target = one.target;
    if (ensemble.link == Link::Log) {
        target.name = "logarithm of " + target.name;
    }
    if (ensemble.is_boosted() && !ensemble.is_regression()) {
        const std::size_t label =
            ensemble.link == Link::Logistic ? 1 : *index % ensemble.base.size();
        target = {concat("margin of ", target.name, " = ", target.classes[label]),
                  Type::Double,
                  Task::Regression,
                  {}};
        one.decision = {};
    }
    target.name += concat(", tree ", *index, " alone");
    return one;
}

View::View(const Model& whole, Extent extent)
    : model(whole), tree(tree_at(whole, extent.tree.value_or(0))), max_depth_(depth_limit(extent)) {
    // Without weights, nobody knows what an inner node would predict.
    const auto is_hidden = [&](const Node& node) { return node.depth > max_depth_; };
    if (!model.has_weights() && std::ranges::any_of(tree.nodes, is_hidden)) {
        require_weights(model, "max_depth");
    }
}

std::size_t View::leaves_under(NodeId node) const {
    std::size_t leaves = tree.nodes[node].is_leaf() ? 1 : 0;
    for (NodeId id = node + 1;
         id < tree.nodes.size() && tree.nodes[id].depth > tree.nodes[node].depth; ++id) {
        leaves += tree.nodes[id].is_leaf() ? 1 : 0;
    }
    return leaves;
}

} // namespace dt
