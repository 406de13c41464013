#include "core/base/error.hpp"
#include "core/histogram/impurity.hpp"
#include "core/model/imported.hpp"
#include "core/model/weakest_links.hpp"
#include "core/render/formats.hpp"

namespace dt {
namespace {

// A node's cost is its weight times its impurity. Class weights and costs count as in training.
class Costs {
public:
    explicit Costs(const Model& model)
        : model_(model), effective_weights_(model.decision.effective_weights()),
          sums_(model.target.classes.size()) {}

    [[nodiscard]] double weight(const Node& node) const {
        double sum = model_.is_regression() ? node.weight : 0;
        for (const ClassWeight& part : node.classes) {
            sum += weighted(part);
        }
        return sum;
    }

    // Returns the cost of these nodes' rows taken together.
    double of(const Tree& tree, std::span<const NodeId> nodes) {
        return model_.has_rates()       ? deviance(tree, nodes)
               : model_.is_regression() ? squared_error(tree, nodes)
                                        : class_cost(tree, nodes);
    }

private:
    [[nodiscard]] double weighted(const ClassWeight& part) const {
        return effective_weights_.empty() ? part.weight
                                          : part.weight * effective_weights_[part.label];
    }

    static double deviance(const Tree& tree, std::span<const NodeId> nodes) {
        double events = 0;
        double exposure = 0;
        for (const NodeId id : nodes) {
            events += tree.nodes[id].events;
            exposure += tree.nodes[id].weight;
        }
        double sum = 0;
        for (const NodeId id : nodes) {
            const Node& node = tree.nodes[id];
            sum += node.squared_error +
                   node.weight * poisson_deviance(node.events / node.weight, events / exposure);
        }
        return sum;
    }

    static double squared_error(const Tree& tree, std::span<const NodeId> nodes) {
        double weight = 0;
        double mean = 0;
        double error = 0;
        for (const NodeId id : nodes) {
            const Node& node = tree.nodes[id];
            const double share = node.weight / (weight + node.weight);
            const double gap = node.value - mean;
            error += node.squared_error + weight * share * gap * gap;
            mean += share * gap;
            weight += node.weight;
        }
        return error;
    }

    [[nodiscard]] double impurity_of(double share) const {
        switch (model_.impurity) {
        case Impurity::Gini:
            return share * (1 - share);
        case Impurity::Entropy:
            return -EntropyTerms::x_log_x(share);
        case Impurity::Variance:
            break;
        }
        throw std::logic_error("classes have no variance");
    }

    double class_cost(const Tree& tree, std::span<const NodeId> nodes) {
        double total = 0;
        for (const NodeId id : nodes) {
            for (const ClassWeight& part : tree.nodes[id].classes) {
                sums_[part.label] += weighted(part);
                total += weighted(part);
            }
        }
        double cost = 0;
        for (const NodeId id : nodes) {
            for (const ClassWeight& part : tree.nodes[id].classes) {
                const double share = std::exchange(sums_[part.label], 0) / total;
                cost += impurity_of(share);
            }
        }
        return cost * total;
    }

    const Model& model_;
    std::vector<double> effective_weights_;
    std::vector<double> sums_; // zero between uses
};

} // namespace

ResultSet list_pruning_path(const Model& model) {
    if (model.is_ensemble()) {
        throw Error(Fault::WrongType, "the model is an ensemble, whose trees are not pruned",
                    "Use tune to choose max_leaves or min_leaf.");
    }
    require_weights(model, "pruning_path");
    const Tree& tree = View(model, Extent{}).tree;
    Costs costs(model);
    const double root_cost = costs.of(tree, std::array{NodeId{0}});
    std::vector<PruningNode> nodes;
    for (const Node& node : tree.nodes) {
        double saving = costs.of(tree, node.children);
        for (const NodeId child : node.children) {
            saving -= costs.of(tree, std::array{child});
        }
        constexpr double rounding_error = 1e-14;
        nodes.push_back({node.parent, saving > rounding_error * root_cost ? saving : 0,
                         node.is_leaf() ? 0 : node.children.size() - 1});
    }
    ResultSet rows;
    for (const auto& [price, leaves, saving] : pruning_steps(nodes, breaking_prices(nodes))) {
        const double left = root_cost - saving;
        rows.add_row(root_cost > 0 ? price / root_cost : 0, leaves,
                     left > 1e-12 * root_cost ? left / costs.weight(tree.nodes[0]) : 0);
    }
    return rows;
}

} // namespace dt
