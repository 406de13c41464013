#include "core/learn/prune/holdout.hpp"

#include "core/learn/rows/cases.hpp"

namespace dt {
namespace {

class NodeLosses {
public:
    NodeLosses(const GrownTree& tree, const Dataset& data, Loss loss, const Policy& policy)
        : tree_(tree), data_(data), loss_(loss), policy_(policy), forecasts_(tree.size()) {
        for (std::size_t id = 0; id < tree.size() && !policy.is_regression(); ++id) {
            const OftenTwo<ClassWeight> classes = tree[id].totals.classes(data.schema.weights);
            Forecast& forecast = forecasts_[id];
            forecast.label = policy.decision.choose(classes);
            forecast.weight = policy.risk(tree[id].totals).weight;
            for (const ClassWeight& part : classes) {
                const double share = part.weight * policy.factor(part.label) / forecast.weight;
                forecast.squared_shares += share * share;
            }
        }
    }

    [[nodiscard]] double of(NodeId node, Row row) const {
        const Totals& totals = tree_[node].totals;
        if (policy_.is_regression()) {
            const double miss = (data_.numbers[row] - totals.mean) / data_.schema.numbers.spread;
            return miss * miss;
        }
        const Forecast& forecast = forecasts_[node];
        const Label actual = data_.labels[row];
        if (loss_ == Loss::Label) {
            return policy_.decision.loss(actual, forecast.label);
        }
        const auto sum = std::partition_point(totals.sums.begin(), totals.sums.end(),
                                              [&](const Cell& cell) { return cell.slot < actual; });
        const Amount right = sum != totals.sums.end() && sum->slot == actual ? sum->amount : 0;
        const double factor = policy_.factor(actual);
        const double share = data_.schema.weights.real(right) * factor / forecast.weight;
        return factor * (1 - 2 * share + forecast.squared_shares);
    }

private:
    struct Forecast {
        std::uint32_t label = 0;
        double weight = 0;
        double squared_shares = 0;
    };

    const GrownTree& tree_;
    const Dataset& data_;
    Loss loss_;
    const Policy& policy_;
    Buffer<Forecast> forecasts_;
};

} // namespace

NodeId child_for(const GrownTree& tree, const GrownNode& node, const Dataset& data, Row row) {
    if (const BranchId branch = branch_of(data, node.test, row); branch != no_branch) {
        return node.children[branch];
    }
    if (data.columns[node.test.feature][row] < data.schema.domains[node.test.feature].levels) {
        return no_node;
    }
    return *std::max_element(node.children.begin(), node.children.end(), [&](NodeId a, NodeId b) {
        return tree[a].totals.weight < tree[b].totals.weight;
    });
}

Buffer<double> held_out_savings(const GrownTree& tree, const Dataset& data,
                                std::span<const Folds::Part> rows, Loss loss, const Policy& policy,
                                const Workers& workers) {
    const NodeLosses losses(tree, data, loss, policy);
    Buffer<double> savings(tree.size(), 0);
    for (const auto& [row, weight] : rows) {
        workers.checkpoint();
        double here = losses.of(0, row);
        for (NodeId node = 0; !tree[node].is_leaf();) {
            const NodeId child = child_for(tree, tree[node], data, row);
            if (child == no_node) {
                break;
            }
            const double below = losses.of(child, row);
            savings[node] += data.schema.weights.real(weight) * (here - below);
            here = below;
            node = child;
        }
    }
    return savings;
}

} // namespace dt
