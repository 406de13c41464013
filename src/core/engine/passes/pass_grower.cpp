#include "core/engine/passes/pass_grower.hpp"

#include "core/grow/best_first_queue.hpp"
#include "core/grow/grower.hpp"

namespace dt {
namespace {

// Best-first growth in passes. Splitting one node at a time would cost a pass for each. So all the
// likely winners are split at once, and the queue is replayed to learn which of them really won.
class ReplayedQueue : public BestFirstQueue {
public:
    using BestFirstQueue::BestFirstQueue;

    // These leaves will be split, unless something better turns up below them.
    [[nodiscard]] std::vector<NodeId> likely_winners() const {
        std::vector<NodeId> winners = replay();
        std::erase_if(winners, [&](NodeId node) { return !tree_[node].is_leaf(); });
        return winners;
    }

    // Once none is left, this returns the tree as it would have grown one split at a time.
    GrownTree winning_tree() {
        const std::vector<NodeId> winners = replay();
        if (winners.empty()) {
            return std::move(tree_);
        }
        GrownTree grown(1);
        grown.front().stats = tree_.front().stats;
        Buffer<NodeId> new_ids(tree_.size(), 0);
        for (const NodeId winner : winners) {
            GrownNode node = std::move(tree_[winner]);
            for (NodeId& child : node.children) {
                grown.emplace_back().stats = tree_[child].stats;
                child = new_ids[child] = static_cast<NodeId>(grown.size() - 1);
            }
            grown[new_ids[winner]] = std::move(node);
        }
        return grown;
    }

private:
    // Returns the nodes that best-first growth splits, in order, whether split already or not.
    [[nodiscard]] std::vector<NodeId> replay() const {
        std::vector<NodeId> winners;
        std::priority_queue<Priority> queue;
        NodeId numbered = 0;
        const auto admit = [&](NodeId node) {
            if (const NodeId number = numbered++; !tree_[node].is_leaf() || found_.contains(node)) {
                queue.push(priority_of(node, number));
            }
        };
        admit(0);
        for (std::size_t leaves = 1; !queue.empty() && leaves < policy_.options.max_leaves;) {
            const NodeId node = queue.top().node;
            queue.pop();
            if (fits(node, leaves)) {
                winners.push_back(node);
                leaves += split_of(node).branches - 1;
                std::ranges::for_each(tree_[node].children, admit);
            }
        }
        return winners;
    }
};

class PassGrower {
public:
    PassGrower(PassAccess access, const Policy& policy, PruningBound& bound, Workers& workers)
        : is_best_first_(policy.options.max_leaves),
          source_(std::move(access), tree_, policy, workers),
          grower_(tree_, source_, policy, bound, workers), queue_(policy, tree_) {}

    void count_root(const Policy& policy, ValueWeights& weights) {
        source_.count(0, policy.features, 0, [&](std::size_t position, Entries histogram) {
            for (const Entry& entry : histogram) {
                if (policy.layout.is_weight(entry.statistic)) {
                    weights.add(policy.features[position], entry.value, entry.amount);
                }
            }
        });
    }

    GrownTree grow() {
        // Each kind of work is cheaper than the next.
        while (search() || split_winners(false) || fetch_absent() ||
               split(std::exchange(for_next_pass_, {})) || grower_.resume_put_off() ||
               split_winners(true)) {
        }
        return is_best_first_ ? queue_.winning_tree() : std::move(tree_);
    }

private:
    // Cached histograms go first and all at once, since the next pass may evict them.
    std::vector<Siblings> take_batch() {
        std::vector<Siblings> cached;
        std::vector<Siblings> unsorted(
            std::make_move_iterator(grower_.waiting.begin() + with_rows_),
            std::make_move_iterator(grower_.waiting.end()));
        grower_.waiting.erase(grower_.waiting.begin() + with_rows_, grower_.waiting.end());
        for (Siblings& siblings : unsorted) {
            const NodeId node = siblings.members.front().node;
            siblings.keeps_histograms = source_.holds_rows(node); // The cache subtracts by itself.
            (siblings.keeps_histograms        ? grower_.waiting
             : source_.holds_histograms(node) ? cached
                                              : absent_)
                .push_back(std::move(siblings));
        }
        if (!cached.empty()) {
            with_rows_ = 0;
            return cached;
        }
        std::vector<Siblings> batch = grower_.take_batch();
        with_rows_ = std::ssize(grower_.waiting);
        return batch;
    }

    bool search() {
        if (grower_.waiting.empty()) {
            return false;
        }
        std::vector<FoundSplit> found = grower_.search(take_batch());
        source_.expect(found);
        grower_.add_surrogates(found);
        if (is_best_first_) {
            queue_.push(std::move(found));
        } else if (!found.empty() && source_.holds_rows(found.front().node)) {
            split(std::move(found));
        } else {
            std::ranges::move(found, std::back_inserter(for_next_pass_));
        }
        return true;
    }

    bool fetch_absent() {
        std::vector<NodeId> nodes;
        for (const Siblings& siblings : absent_) {
            nodes.push_back(siblings.members.front().node);
        }
        if (!nodes.empty()) {
            source_.fetch(nodes);
        }
        grower_.waiting = std::exchange(absent_, {});
        return !nodes.empty();
    }

    bool split_winners(bool may_take_a_pass) {
        std::vector<FoundSplit> winners;
        for (const NodeId node : is_best_first_ ? queue_.likely_winners() : std::vector<NodeId>()) {
            if (may_take_a_pass || source_.holds_rows(node)) {
                winners.push_back(queue_.take(node));
            }
        }
        return split(std::move(winners));
    }

    bool split(std::vector<FoundSplit> splits) {
        for (FoundSplit& found : splits) {
            // Siblings that subtract must be counted together, which a pass does not promise.
            if (!source_.holds_rows(found.node)) {
                found.for_children.histograms.clear();
            }
        }
        const bool has_any = !splits.empty();
        grower_.split(std::move(splits));
        return has_any;
    }

    bool is_best_first_;
    GrownTree tree_;
    PassSource source_;
    Grower grower_;
    ReplayedQueue queue_;
    std::vector<Siblings> absent_; // These can be searched after a pass.
    // So many of the first waiting nodes are known to have their rows.
    std::ptrdiff_t with_rows_ = 0;
    std::vector<FoundSplit> for_next_pass_; // These can be split by a pass.
};

} // namespace

GrownTree grow_in_passes(PassAccess access, const Policy& policy, PruningBound& bound,
                         Workers& workers, ValueWeights* at_root) {
    PassGrower grower(std::move(access), policy, bound, workers);
    if (at_root != nullptr) {
        grower.count_root(policy, *at_root);
    }
    return grower.grow();
}

} // namespace dt
