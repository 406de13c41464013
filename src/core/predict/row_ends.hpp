// Where a row ends in one tree, as training would have counted it.
#pragma once

#include "core/predict/predictor.hpp"

namespace dt {

// The tree is one of the predictor's model, and both must outlive this.
class RowEnds {
public:
    RowEnds(const Predictor& predictor, const Tree& tree)
        : predictor_(&predictor), tree_(&tree),
          compiled_(predictor.model(), tree, predictor.inputs_of_features()) {}

    // Calls visit(node, share) for each part of the row. A part ends at an inner node if no branch
    // takes its value, or if the model drops it there.
    template <class Visit>
    void for_each(std::span<const Input> inputs, Visit visit) {
        pending_.assign(1, {0, 1});
        while (!pending_.empty()) {
            const auto [id, share] = pending_.back();
            pending_.pop_back();
            const Node& node = tree_->nodes[id];
            const bool is_known =
                node.is_leaf() || inputs[predictor_->input_of(node.feature)].known;
            const bool ends = node.is_leaf() || (!is_known && predictor_->model().drops);
            const NodeId next = ends ? no_node : compiled_.next(id, inputs.data());
            if (next != no_node) {
                pending_.emplace_back(next, share);
            } else if (ends || is_known) {
                visit(id, share);
            } else {
                share_out(node, share);
            }
        }
    }

private:
    void share_out(const Node& node, double share) {
        double total = 0;
        for (const NodeId child : node.children) {
            total += tree_->nodes[child].weight;
        }
        for (const NodeId child : node.children) {
            pending_.emplace_back(child, share * tree_->nodes[child].weight / total);
        }
    }

    const Predictor* predictor_;
    const Tree* tree_;
    CompiledTree compiled_;
    std::vector<std::pair<NodeId, double>> pending_;
};

} // namespace dt
