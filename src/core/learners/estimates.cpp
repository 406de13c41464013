#include "core/learners/estimates.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/engine/memory/redistributor.hpp"
#include "core/model/shrinkage.hpp"

namespace dt {
// The luck of a split on many categories is in the counts of all nodes below it. So each node has
// a correction, a factor for each class, which it hands down.
void estimate_probabilities(GrownTree& tree, const Policy& policy) {
    const Schema& schema = policy.schema;
    const double imaginary_rows = imaginary_rows_of_tree(schema.real_weight());
    const std::size_t classes = schema.target.classes.size();
    const Buffer<NodeId> reachable = reachable_nodes(tree);
    if (reachable.size() * classes > limits::probabilities / 4) {
        return;
    }
    std::vector<std::vector<double>> shrunk(tree.size());
    std::vector<std::vector<double>> corrections(tree.size());
    shrunk[0] = shrunk_root(tree[0].stats.outcome(schema), classes);
    corrections[0].assign(classes, 1);
    for (const NodeId id : reachable) {
        GrownNode& node = tree[id];
        for (const NodeId child : node.children) {
            shrunk[child] = shrunk_shares(tree[child].stats.outcome(schema), shrunk[id], shrunk[0],
                                          imaginary_rows);
            for (std::size_t label = 0; label < classes; ++label) {
                const double ratio = shrunk[id][label] / shrunk[child][label];
                corrections[child].push_back(corrections[id][label] *
                                             std::lerp(ratio, 1.0, node.reliability));
            }
        }
        std::vector<double>& probabilities = node.stats.probabilities = shrunk[id];
        if (node.stats.weight > 0) {
            // Pruning kept the node for the class that its counts give.
            probabilities = keeping_class(node.stats.outcome(schema), policy.decision);
        }
        std::ranges::transform(probabilities, corrections[id], probabilities.begin(),
                               std::multiplies());
        add_up_to_one(probabilities);
    }
}

void set_mean(NodeStats& stats, double mean, const Schema& schema) {
    const double shift = (mean - stats.mean) / schema.numbers.spread;
    stats.squared_error += schema.weights.real(stats.weight) * shift * shift;
    stats.mean = mean;
}

void discount_means(GrownTree& tree, const Schema& schema) {
    Buffer<double> shifts(tree.size(), 0);
    for (std::size_t id = 0; id < tree.size(); ++id) {
        GrownNode& node = tree[id];
        for (const NodeId child : node.children) {
            shifts[child] =
                shifts[id] + (1 - node.reliability) * (node.stats.mean - tree[child].stats.mean);
        }
        set_mean(
            node.stats,
            std::clamp(node.stats.mean + shifts[id], -limits::target_size, limits::target_size),
            schema);
    }
}

void count_errors_on(const Dataset& data, GrownTree& tree, const Policy& policy,
                     const Workers& workers) {
    Buffer<double> means;
    for (const GrownNode& node : tree) {
        means.push_back(node.stats.mean);
    }
    Redistributor(data, policy, workers).refit(tree, all_cases(data));
    for (std::size_t id = 0; id < means.size(); ++id) {
        set_mean(tree[id].stats, means[id], data.schema);
    }
}

} // namespace dt
