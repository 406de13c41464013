#include "core/grow/best_first_queue.hpp"

namespace dt {

void BestFirstQueue::push(std::vector<FoundSplit> splits) {
    for (FoundSplit& found : splits) {
        const NodeId node = found.node;
        found_.emplace(node, std::move(found));
        queue_.push(priority_of(node, node));
        if (node == 0 && !fits(node, 1)) {
            tree_[node].split = split_of(node); // A notice will say why the tree is one leaf.
        }
    }
}

BestFirstQueue::Priority BestFirstQueue::priority_of(NodeId node, NodeId number) const {
    const auto priority = [&](bool is_forced, double gain) {
        return Priority{is_forced, gain * policy_.risk(tree_[node].stats).weight, no_node - number,
                        node};
    };
    if (!tree_[node].is_leaf()) {
        return priority(tree_[node].is_forced, tree_[node].gain);
    }
    const Candidate& best = found_.at(node).best.value();
    return priority(best.is_forced, best.score.gain);
}

const Split& BestFirstQueue::split_of(NodeId node) const {
    return tree_[node].is_leaf() ? found_.at(node).best.value().split : tree_[node].split;
}

bool BestFirstQueue::fits(NodeId node, std::size_t leaves) const {
    return leaves + split_of(node).branches - 1 <= policy_.options.max_leaves;
}

bool BestFirstQueue::has_next(std::size_t leaves) {
    for (; !queue_.empty() && !fits(queue_.top().node, leaves); queue_.pop()) {
        found_.erase(queue_.top().node);
    }
    return !queue_.empty();
}

std::vector<FoundSplit> BestFirstQueue::take_next() {
    std::vector<FoundSplit> best;
    best.push_back(take(queue_.top().node));
    queue_.pop();
    return best;
}

} // namespace dt
