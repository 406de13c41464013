#include "core/model/monotone_tree.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/interrupts.hpp"
#include "core/model/editing.hpp"

namespace dt {
namespace {

std::vector<double> estimates_of(const Model& model) {
    std::vector<double> estimates;
    for (const Node& node : model.trees.front().nodes) {
        estimates.push_back(model.is_regression() ? node.value : std::min(1.0, node.estimate(1)));
    }
    return estimates;
}

class Leveller {
public:
    Leveller(const Tree& tree, std::vector<double>& estimates)
        : nodes_(tree.nodes), estimates_(estimates), ends_(nodes_.size()) {
        for (NodeId id = nodes_.size(); id-- > 0;) {
            ends_[id] = nodes_[id].is_leaf() ? id + 1 : ends_[nodes_[id].children.back()];
        }
    }

    // No estimate under the first nodes then exceeds one under the others.
    void put_in_order(std::span<const NodeId> lower, std::span<const NodeId> higher) {
        double top = -HUGE_VAL;
        double bottom = HUGE_VAL;
        for_each_under(lower, [&](NodeId id) { top = std::max(top, estimates_[id]); });
        for_each_under(higher, [&](NodeId id) { bottom = std::min(bottom, estimates_[id]); });
        if (top <= bottom) {
            return;
        }
        constexpr int halvings = 50;
        for (int i = 0; i < halvings; ++i) {
            const double middle = std::midpoint(bottom, top);
            (excess(lower, middle, 1) > excess(higher, middle, -1) ? bottom : top) = middle;
        }
        for_each_under(lower, [&](NodeId id) { estimates_[id] = std::min(estimates_[id], top); });
        for_each_under(higher, [&](NodeId id) { estimates_[id] = std::max(estimates_[id], top); });
    }

private:
    template <class Visit>
    void for_each_under(std::span<const NodeId> tops, Visit visit) const {
        check_interrupts();
        for (const NodeId top : tops) {
            for (NodeId id = top; id < ends_[top]; ++id) {
                visit(id);
            }
        }
    }

    // How far the leaves lie beyond the level, on the side that `sign` gives, times their weight.
    [[nodiscard]] double excess(std::span<const NodeId> tops, double level, double sign) const {
        double sum = 0;
        for_each_under(tops, [&](NodeId id) {
            const double weight = nodes_[id].is_leaf() ? nodes_[id].weight : 0;
            sum += weight * std::max(0.0, sign * (estimates_[id] - level));
        });
        return sum;
    }

    const std::vector<Node>& nodes_;
    std::vector<double>& estimates_;
    std::vector<NodeId> ends_; // of each node's subtree
};

// A branch that only NULLs take has no place in the order.
std::vector<NodeId> branches_in_order(const Tree& tree, const Node& node, int direction) {
    std::vector<NodeId> children;
    std::ranges::copy_if(node.children, std::back_inserter(children), [&](NodeId child) {
        return tree.nodes[child].branch.kind != Branch::Kind::Among;
    });
    if (direction < 0) {
        std::ranges::reverse(children);
    }
    return children;
}

} // namespace

void make_monotone(Model& model, std::span<const int> directions) {
    if (!model.is_regression() && model.target.classes.size() != 2) {
        return;
    }
    Tree& tree = model.trees.front();
    const std::vector<double> before = estimates_of(model);
    std::vector<double> estimates = before;
    Leveller leveller(tree, estimates);
    for (const Node& node : tree.nodes) {
        if (!node.is_leaf() && directions[node.feature] != 0) {
            const std::vector<NodeId> children =
                branches_in_order(tree, node, directions[node.feature]);
            for (std::size_t cut = 1; cut < children.size(); ++cut) {
                leveller.put_in_order(std::span(children).first(cut),
                                      std::span(children).subspan(cut));
            }
        }
    }
    if (estimates == before) {
        return;
    }
    for (NodeId id = 0; Node & node : tree.nodes) {
        const double estimate = estimates[id++];
        if (!model.is_regression()) {
            node.probabilities = {1 - estimate, estimate};
            continue;
        }
        const double shift = estimate - std::exchange(node.value, estimate);
        node.squared_error += model.has_rates() ? 0 : node.weight * shift * shift;
    }
}

void drop_level_splits(Model& model, std::size_t kept_levels) {
    Tree& tree = model.trees.front();
    const std::vector<double> estimates = estimates_of(model);
    std::vector<bool> is_level(tree.nodes.size());
    for (NodeId id = tree.nodes.size(); id-- > 0;) {
        const Node& node = tree.nodes[id];
        is_level[id] =
            node.is_leaf() ||
            (node.depth >= kept_levels && std::ranges::all_of(node.children, [&](NodeId child) {
                 return is_level[child] && estimates[child] == estimates[id];
             }));
    }
    cut_back(tree, is_level);
}

} // namespace dt
