#include "core/prune/holdout.hpp"

#include "core/engine/memory/partitioner.hpp"

namespace dt {
namespace {

class NodeLosses {
public:
    NodeLosses(const GrownTree& tree, const Dataset& data, Loss loss, const Policy& policy)
        : tree_(tree), data_(data), loss_(loss), policy_(policy), forecasts_(tree.size()) {
        for (std::size_t id = 0; id < tree.size() && !policy.is_regression(); ++id) {
            const SmallVector<ClassWeight> classes = tree[id].stats.classes(data.schema.weights);
            Forecast& forecast = forecasts_[id];
            forecast.label = policy.decision.choose(classes);
            forecast.weight = policy.risk(tree[id].stats).weight;
            for (const ClassWeight& part : classes) {
                const double share = part.weight * policy.factor(part.label) / forecast.weight;
                forecast.squared_shares += share * share;
            }
        }
    }

    [[nodiscard]] double of(NodeId node, Row row) const {
        const NodeStats& stats = tree_[node].stats;
        if (policy_.has_rates()) {
            const double spread = data_.schema.numbers.spread;
            return poisson_deviance(data_.numbers[row], stats.rate(data_.schema)) / spread / spread;
        }
        if (policy_.is_regression()) {
            const double miss = (data_.numbers[row] - stats.mean) / data_.schema.numbers.spread;
            return miss * miss;
        }
        const Forecast& forecast = forecasts_[node];
        const Label actual = data_.labels[row];
        if (loss_ == Loss::Label) {
            return policy_.decision.loss(actual, forecast.label);
        }
        const auto sum = std::ranges::lower_bound(stats.sums, actual, {}, &Entry::statistic);
        const Amount right = sum != stats.sums.end() && sum->statistic == actual ? sum->amount : 0;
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
