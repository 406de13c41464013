#include "core/evaluate/imported_counts.hpp"

#include "core/base/interrupts.hpp"
#include "core/base/text.hpp"
#include "core/model/imported.hpp"

namespace dt {
namespace {

// A node without rows has only a token weight, far below this.
constexpr double least_counted_weight = 1e-9;

void average_children(const Model& model, Tree& tree, Node& node, std::span<const Outcome> counts) {
    double total = 0;
    for (const NodeId child : node.children) {
        total += counts[child].weight;
    }
    node.value = 0;
    node.probabilities.assign(model.holds_numbers() ? 0 : model.target.classes.size(), 0);
    for (const NodeId child : node.children) {
        const double share = counts[child].weight / total;
        node.value += share * tree.nodes[child].value;
        tree.nodes[child].for_each_probability([&](std::uint32_t label, double probability) {
            // A class that a child has must not vanish from its parent by underflow.
            node.probabilities[label] +=
                probability > 0 ? std::max(share * probability, 1e-300) : 0;
        });
    }
}

// The squared distance between the class shares, or between the means.
double squared_distance(const Outcome& child, const Outcome& parent) {
    double sum = (child.value - parent.value) * (child.value - parent.value);
    for (const ClassWeight& part : parent.classes) {
        const double gap = child.estimate(part.label) - part.weight / parent.weight;
        sum += gap * gap;
    }
    return sum;
}

// The fall in Gini impurity or variance is the children's spread about their parent. A boosted tree
// was fitted to residuals that are gone, and its own values stand in for them.
double fall_in_impurity(const Model& model, const Tree& tree, NodeId id,
                        std::span<const Outcome> counts) {
    double fall = 0;
    for (const NodeId child : tree.nodes[id].children) {
        if (counts[child].weight >= least_counted_weight) {
            fall += counts[child].weight / counts[id].weight *
                    (model.is_boosted() ? squared_distance(tree.nodes[child], tree.nodes[id])
                                        : squared_distance(counts[child], counts[id]));
        }
    }
    return fall;
}

} // namespace

void complete_splits(const Model& model, Tree& tree, std::span<const Outcome> counts) {
    constexpr int digits = 7;
    constexpr double most_gain = 1e240;
    for (NodeId id = counts.size(); id-- > 0;) {
        check_interrupts();
        Node& node = tree.nodes[id];
        if (node.is_leaf()) {
            continue;
        }
        if (!model.has_weights()) {
            average_children(model, tree, node, counts);
            node.gain = to_digits(fall_in_impurity(model, tree, id, counts), digits);
        } else if (has_covers(model)) {
            // A gain is for one unit of weight, and the unit changes.
            const double weight = counts[id].weight;
            const double gain =
                weight >= least_counted_weight ? node.gain * node.weight / weight : 0;
            node.gain = to_digits(std::min(gain, most_gain), digits);
        }
    }
}

} // namespace dt
