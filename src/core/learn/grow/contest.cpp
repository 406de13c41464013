#include "core/learn/grow/contest.hpp"

namespace dt {

void Contest::enter(FoundSplit found) {
    const NodeId node = found.node;
    entries_.emplace(node, std::move(found));
    queue_.push(place_of(node, node));
    if (node == 0 && !fits(node, 1)) {
        tree_[node].test = test_of(node); // to say why it is a leaf
    }
}

Contest::Place Contest::place_of(NodeId node, NodeId number) const {
    const double gain =
        tree_[node].is_leaf() ? entries_.at(node).best.value().score.gain : tree_[node].gain;
    return {gain * policy_.risk(tree_[node].totals).weight, no_node - number, node};
}

const Test& Contest::test_of(NodeId node) const {
    return tree_[node].is_leaf() ? entries_.at(node).best.value().test : tree_[node].test;
}

bool Contest::fits(NodeId node, std::size_t leaves) const {
    return leaves + test_of(node).branches - 1 <= policy_.options.max_leaves;
}

std::optional<NodeId> Contest::next_winner(std::size_t leaves) {
    while (!queue_.empty() && leaves < policy_.options.max_leaves) {
        const NodeId node = queue_.top().node;
        queue_.pop();
        if (fits(node, leaves)) {
            return node;
        }
        entries_.erase(node);
    }
    return std::nullopt;
}

// The winners in their order, whether they are split already or not.
std::vector<NodeId> Contest::replay() const {
    std::vector<NodeId> winners;
    std::priority_queue<Place> queue;
    NodeId numbered = 0;
    const auto admit = [&](NodeId node) {
        if (const NodeId number = numbered++; !tree_[node].is_leaf() || entries_.contains(node)) {
            queue.push(place_of(node, number));
        }
    };
    admit(0);
    for (std::size_t leaves = 1; !queue.empty() && leaves < policy_.options.max_leaves;) {
        const NodeId node = queue.top().node;
        queue.pop();
        if (fits(node, leaves)) {
            winners.push_back(node);
            leaves += test_of(node).branches - 1;
            std::ranges::for_each(tree_[node].children, admit);
        }
    }
    return winners;
}

std::vector<NodeId> Contest::likely_winners() const {
    std::vector<NodeId> winners = replay();
    std::erase_if(winners, [&](NodeId node) { return !tree_[node].is_leaf(); });
    return winners;
}

GrownTree Contest::winning_tree() {
    const std::vector<NodeId> winners = replay();
    if (winners.empty()) {
        return std::move(tree_);
    }
    GrownTree grown(1);
    grown.front().totals = tree_.front().totals;
    Buffer<NodeId> new_ids(tree_.size(), 0);
    for (const NodeId winner : winners) {
        GrownNode node = std::move(tree_[winner]);
        for (NodeId& child : node.children) {
            grown.emplace_back().totals = tree_[child].totals;
            child = new_ids[child] = static_cast<NodeId>(grown.size() - 1);
        }
        grown[new_ids[winner]] = std::move(node);
    }
    return grown;
}

} // namespace dt
