#include "core/prune/subtree_raising.hpp"

#include "core/engine/memory/redistributor.hpp"

namespace dt {
namespace {

class Raiser {
public:
    Raiser(GrownTree& tree, const Dataset& data, const Policy& policy,
           const ErrorEstimate& estimate, const Workers& workers)
        : tree_(tree), policy_(policy), estimate_(estimate), rows_(data, policy, workers) {}

    void prune(Cases cases) {
        path_.push_back({0, std::move(cases), false});
        while (!path_.empty()) {
            Visit& visit = path_.back();
            if (!tree_[visit.node].is_leaf() && visit.parts.empty()) {
                visit.parts = visit.is_raised
                                  ? rows_.update(tree_, visit.node, visit.cases)
                                  : rows_.partition(visit.cases, tree_[visit.node].split);
            }
            const auto& children = tree_[visit.node].children;
            if (visit.next < children.size()) {
                const std::size_t branch = visit.next++;
                path_.push_back(
                    {children[branch], std::move(visit.parts[branch]), visit.is_raised});
            } else if (const std::optional<double> expected = close(visit)) {
                path_.pop_back();
                if (!path_.empty()) {
                    path_.back().as_subtree += *expected;
                }
            }
        }
    }

private:
    struct Visit {
        NodeId node;
        Cases cases;
        bool is_raised; // it has more cases than it was grown with
        std::vector<Cases> parts = {};
        std::size_t next = 0;
        double as_subtree = 0;
    };

    // Returns the pruned subtree's expected errors, or nothing if a raised branch needs pruning.
    std::optional<double> close(Visit& visit) {
        GrownNode& node = tree_[visit.node];
        const double as_leaf = estimate_.of(policy_.risk(node.stats));
        if (node.is_leaf()) {
            return as_leaf;
        }
        if (node.is_forced) {
            return visit.as_subtree;
        }
        NodeId heaviest = node.children.front();
        for (const NodeId child : node.children) {
            const Amount lead = tree_[heaviest].stats.weight - tree_[child].stats.weight;
            heaviest = policy_.schema.weights.real(lead) < j48_tolerance ? child : heaviest;
        }
        const double as_branch =
            tree_[heaviest].is_leaf() ? as_leaf : expected_with(heaviest, visit.cases);
        if (ErrorEstimate::is_no_worse(as_leaf, std::min(visit.as_subtree, as_branch))) {
            node.children.clear();
            return as_leaf;
        }
        if (!ErrorEstimate::is_no_worse(as_branch, visit.as_subtree)) {
            return visit.as_subtree;
        }
        node.split = std::move(tree_[heaviest].split);
        node.children = std::move(tree_[heaviest].children);
        visit = {visit.node, std::move(visit.cases), true};
        return std::nullopt;
    }

    // The errors expected of a subtree if it had these cases.
    double expected_with(NodeId top, const Cases& cases) {
        double expected = 0;
        std::vector<std::pair<NodeId, Cases>> pending;
        const auto pass_down = [&](const GrownNode& node, const Cases& at_node) {
            std::vector<Cases> parts = rows_.partition(at_node, node.split);
            for (std::size_t branch = 0; branch < parts.size(); ++branch) {
                if (branch < node.children.size() && !tree_[node.children[branch]].is_leaf()) {
                    pending.emplace_back(node.children[branch], std::move(parts[branch]));
                } else {
                    expected += estimate_.of(policy_.risk(rows_.stats(parts[branch])));
                }
            }
        };
        pass_down(tree_[top], cases);
        while (!pending.empty()) {
            const auto [node, at_node] = std::move(pending.back());
            pending.pop_back();
            pass_down(tree_[node], at_node);
        }
        return expected;
    }

    GrownTree& tree_;
    const Policy& policy_;
    const ErrorEstimate& estimate_;
    Redistributor rows_;
    std::vector<Visit> path_;
};

} // namespace

void prune_with_raising(GrownTree& tree, const Dataset& data, const Policy& policy,
                        const ErrorEstimate& estimate, const Workers& workers) {
    Raiser(tree, data, policy, estimate, workers).prune(all_cases(data));
}

} // namespace dt
