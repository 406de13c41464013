// Which splits get the leaves that max_leaves allows: always the one that gains most, and of equal
// ones the oldest.
//
// Splitting one node at a time would cost a pass for each. So the contest can also be replayed on a
// tree in which more has been split, to find all that win as far as is known yet.
#pragma once

#include <queue>
#include <unordered_map>

#include "core/learn/grow/node_search.hpp"

namespace dt {

class Contest {
public:
    Contest(const Policy& policy, GrownTree& tree) : policy_(policy), tree_(tree) {}

    void enter(FoundSplit found);
    FoundSplit take(NodeId node) { return std::move(entries_.extract(node).mapped()); }

    // The winner among the entries, for a tree of so many leaves in which only winners are split.
    std::optional<NodeId> next_winner(std::size_t leaves);

    // The entries that win if nothing better turns up below them.
    [[nodiscard]] std::vector<NodeId> likely_winners() const;

    // Once there are none: the tree as it would have grown one split at a time.
    GrownTree winning_tree();

private:
    struct Place {
        double gain;
        NodeId age; // greater for an older node
        NodeId node;

        bool operator<(const Place& other) const {
            return std::pair(gain, age) < std::pair(other.gain, other.age);
        }
    };
    [[nodiscard]] Place place_of(NodeId node, NodeId number) const;
    [[nodiscard]] const Test& test_of(NodeId node) const;
    [[nodiscard]] bool fits(NodeId node, std::size_t leaves) const;
    [[nodiscard]] std::vector<NodeId> replay() const;

    const Policy& policy_;
    GrownTree& tree_;
    std::unordered_map<NodeId, FoundSplit> entries_; // searched, and not split
    std::priority_queue<Place> queue_;
};

} // namespace dt
