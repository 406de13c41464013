// One of XGBoost's trees, which is a set of arrays with an item for each node.
#include <utility>

#include "core/import/xgboost.hpp"

namespace dt::xgboost {
namespace {

// XGBoost rounds a value to 32 bits, and sends it left if it is then below the condition.
std::optional<double> threshold_for(float condition) {
    return greatest_where([&](double value) { return static_cast<float>(value) < condition; });
}

void read_category_sets(Part part, ForeignTree& tree) {
    const Part nodes = part["categories_nodes"];
    const Part categories = part["categories"];
    std::size_t end = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const std::size_t id = nodes.at(i).index();
        const std::size_t start = part["categories_segments"].at(i).index();
        if (id >= tree.nodes.size() || start < end) {
            refuse_damaged("the categories of a tree do not fit its nodes");
        }
        for (end = start; end < start + part["categories_sizes"].at(i).index(); ++end) {
            tree.nodes[id].codes.push_back(categories.at(end).index());
        }
    }
}

} // namespace

ForeignTree read_tree(Part part, float scale) {
    const Part parameters = part["tree_param"];
    if (parameters.has("size_leaf_vector") && parameters["size_leaf_vector"].index() > 1) {
        refuse_unsupported("an XGBoost model with several values in a leaf",
                           "Train it with multi_strategy='one_output_per_tree'.");
    }
    const Part lefts = part["left_children"];
    const Part rights = part["right_children"];
    const Part features = part["split_indices"];
    const Part conditions = part["split_conditions"];
    const Part default_left = part["default_left"];
    const Part gains = part["loss_changes"];
    const Part hessians = part["sum_hessian"];
    const bool has_types = part.has("split_type") && part["split_type"].size() > 0;
    ForeignTree tree;
    tree.nodes.reserve(lefts.size());
    for (std::size_t id = 0; id < lefts.size(); ++id) {
        ForeignNode& node = tree.nodes.emplace_back();
        if (lefts.at(id).number() < 0) {
            node.value = static_cast<float>(conditions.at(id).number()) * scale;
            node.weight = static_cast<float>(hessians.at(id).number());
            continue;
        }
        node = {lefts.at(id).index(), rights.at(id).index(), features.at(id).index()};
        node.gain = static_cast<float>(gains.at(id).number());
        node.missing_goes_left = default_left.at(id).flag();
        if (has_types && part["split_type"].at(id).flag()) { // The listed categories go right.
            std::swap(node.left, node.right);
            node.missing_goes_left = !node.missing_goes_left;
        } else {
            node.threshold = threshold_for(static_cast<float>(conditions.at(id).number()));
        }
    }
    if (has_types) {
        read_category_sets(part, tree);
    }
    return tree;
}

} // namespace dt::xgboost
