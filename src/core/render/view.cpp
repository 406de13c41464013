#include "core/render/view.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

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

View::View(const Model& whole, Extent extent)
    : model(whole), tree(tree_at(whole, extent.tree.value_or(0))), max_depth_(depth_limit(extent)) {
}

std::size_t View::leaves_under(NodeId node) const {
    std::size_t leaves = 0;
    for (NodeId id = node + 1;
         id < tree.nodes.size() && tree.nodes[id].depth > tree.nodes[node].depth; ++id) {
        leaves += tree.nodes[id].is_leaf() ? 1 : 0;
    }
    return leaves;
}

} // namespace dt
