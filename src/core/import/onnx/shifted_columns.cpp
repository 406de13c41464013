#include "core/import/onnx/shifted_columns.hpp"

#include <algorithm>

#include "core/foreign/refusals.hpp"

namespace dt::onnx::reading {
namespace {

// It sets apart at most one category, as a test of a one-hot column does.
bool is_narrow_split(const ForeignNode& node) {
    return node.left != no_node && !node.threshold && node.codes.size() <= 1;
}

// Only narrow splits count as obstacles, so a branch in doubt is taken to be reached.
bool reaches_both_sides(const ForeignTree& tree, const Buffer<NodeId>& parents, NodeId id,
                        Budget& budget) {
    const ForeignNode& split = tree.nodes[id];
    bool known_left = !split.codes.empty();
    bool known_right = true;
    bool null_arrives = true;
    for (; id != 0; id = parents[id]) {
        budget.spend(2);
        const ForeignNode& above = tree.nodes[parents[id]];
        if (above.feature != split.feature || !is_narrow_split(above)) {
            continue;
        }
        const bool went_left = above.left == id;
        const bool is_same = above.codes == split.codes;
        null_arrives &= above.missing_goes_left == went_left;
        known_left &= went_left == is_same;
        known_right &= !went_left || (!is_same && !above.codes.empty());
    }
    return (known_left || (null_arrives && split.missing_goes_left)) &&
           (known_right || (null_arrives && !split.missing_goes_left));
}

// An imputer of text is written with Where.
bool imputes(const Operator& op) {
    return op.type == "Imputer" || op.type == "Where";
}

} // namespace

void check_columns_in_place(const Graph& graph, const ForeignModel& model, Budget& budget) {
    if (graph.producer != "skl2onnx" || std::ranges::none_of(graph.operators, imputes)) {
        return;
    }
    for (const ForeignTree& tree : model.trees) {
        Buffer<NodeId> parents(tree.nodes.size());
        // Unfolding puts each node before its children.
        for (NodeId id = 0; id < tree.nodes.size(); ++id) {
            const ForeignNode& node = tree.nodes[id];
            if (node.left != no_node) {
                parents[node.left] = parents[node.right] = id;
            }
            if (is_narrow_split(node) && !reaches_both_sides(tree, parents, id, budget)) {
                refuse_unsupported("a pipeline whose trees do not fit the columns in its file",
                                   "No row can take one of the branches. skl2onnx leaves out the "
                                   "columns of an imputer's add_indicator, so train without it.");
            }
        }
    }
}

} // namespace dt::onnx::reading
