// Decides which splits get the leaves that max_leaves allows. The one that gains most goes first,
// and of equal ones the oldest.
#pragma once

#include <compare>
#include <queue>
#include <unordered_map>

#include "core/grow/node_search.hpp"

namespace dt {

class BestFirstQueue {
public:
    BestFirstQueue(const Policy& policy, GrownTree& tree) : policy_(policy), tree_(tree) {}

    void push(std::vector<FoundSplit> splits);

    // Drops the best splits while they do not fit max_leaves. True if one is left to take.
    bool has_next(std::size_t leaves);
    std::vector<FoundSplit> take_next();

    FoundSplit take(NodeId node) { return std::move(found_.extract(node).mapped()); }

protected:
    struct Priority {
        bool is_forced;
        double gain;
        NodeId age; // It is greater for an older node.
        NodeId node;

        // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 trips on the comparison with 0
        auto operator<=>(const Priority&) const = default;
    };
    [[nodiscard]] Priority priority_of(NodeId node, NodeId number) const;
    [[nodiscard]] const Split& split_of(NodeId node) const;
    [[nodiscard]] bool fits(NodeId node, std::size_t leaves) const;

    const Policy& policy_;
    GrownTree& tree_;
    std::unordered_map<NodeId, FoundSplit> found_; // These nodes are searched, and not yet split.

private:
    std::priority_queue<Priority> queue_;
};

} // namespace dt
