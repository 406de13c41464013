#include "core/learn/grow/grower.hpp"

#include <array>
#include <numeric>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/learn/grow/contest.hpp"

namespace dt {
namespace {

class Grower {
public:
    Grower(TableSource& source, const Policy& policy, Foresight& foresight, Workers& workers)
        : source_(source), policy_(policy), foresight_(foresight), workers_(workers),
          search_(source, policy, workers) {}

    GrownTree grow() {
        source_.follow(tree_);
        Totals root = source_.start();
        tree_.emplace_back().totals = std::move(root);
        queue(std::array<NodeId, 1>{0}, 0, everything());
        while (advance()) {
        }
        return policy_.options.max_leaves && in_passes_ ? contest_.winning_tree()
                                                        : std::move(tree_);
    }

private:
    [[nodiscard]] Inheritance everything() const { return {policy_.features, {}}; }

    // Does the cheapest work that there is; false if there is none.
    bool advance() {
        if (!waiting_.empty()) {
            search_batch();
            split(std::exchange(ready_, {}));
            return true;
        }
        if (policy_.options.max_leaves && split_winners(false)) {
            return true;
        }
        if (!absent_.empty()) {
            fetch_absent();
        } else if (!for_next_pass_.empty()) {
            split(std::exchange(for_next_pass_, {}));
        } else if (!put_off_.empty()) {
            foresight_.review(tree_);
            for (const auto& [node, depth] : std::exchange(put_off_, {})) {
                queue(std::array{node}, depth, everything());
            }
            return !waiting_.empty();
        } else {
            return policy_.options.max_leaves && split_winners(true);
        }
        return true;
    }

    void fetch_absent() {
        std::vector<NodeId> nodes;
        nodes.reserve(absent_.size());
        for (const Family& family : absent_) {
            nodes.push_back(family.members.front().node);
        }
        source_.fetch(nodes);
        waiting_ = std::exchange(absent_, {});
    }

    // The newest families go first, which keeps few tables waiting and the rows in the cache.
    void search_batch() {
        constexpr std::uint64_t enough_cases = 65'536;
        constexpr std::size_t most_families = 512;
        std::vector<Family> batch;
        std::uint64_t cases = 0;
        while (!waiting_.empty()) {
            const NodeId node = waiting_.back().members.front().node;
            const bool is_full = batch.size() >= most_families ||
                                 (batch.size() >= 4 * workers_.size() && cases >= enough_cases);
            if (!source_.can_count(node)) {
                absent_.push_back(std::move(waiting_.back()));
            } else if (is_full && source_.holds_rows(node)) {
                break;
            } else {
                cases += batch.emplace_back(std::move(waiting_.back())).cases;
            }
            waiting_.pop_back();
        }
        for (FoundSplit& found : search_.search(batch, tree_)) {
            if (!found.best ||
                (found.node > 0 && foresight_.dooms(tree_[found.node].totals, *found.best))) {
                make_leaf(found.node);
                continue;
            }
            if (policy_.options.max_leaves) {
                contest_.enter(std::move(found));
            } else {
                (source_.holds_rows(found.node) ? ready_ : for_next_pass_)
                    .push_back(std::move(found));
            }
        }
        for (const Family& family : batch) {
            for (const Family::Member& member : family.members) {
                if (!member.wanted) {
                    pass_over(member.node, family.depth);
                }
            }
        }
    }

    void pass_over(NodeId node, std::size_t depth) {
        if (policy_.may_split(tree_[node].totals, depth)) {
            put_off_.emplace_back(node, depth);
        } else {
            make_leaf(node);
        }
    }

    void make_leaf(NodeId node) {
        source_.forget(node);
        in_leaves_ += tree_[node].totals.weight;
        growing_.reach(static_cast<double>(in_leaves_),
                       static_cast<double>(tree_.front().totals.weight));
    }

    bool split_winners(bool may_take_a_pass) {
        std::vector<FoundSplit> winners;
        if (in_passes_) {
            for (const NodeId node : contest_.likely_winners()) {
                if (may_take_a_pass || source_.holds_rows(node)) {
                    winners.push_back(contest_.take(node));
                }
            }
        } else if (const std::optional<NodeId> node = contest_.next_winner(leaves_)) {
            winners.push_back(contest_.take(*node));
        }
        const bool found = !winners.empty();
        split(std::move(winners));
        if (!in_passes_ && leaves_ == policy_.options.max_leaves) {
            waiting_.clear();
        }
        return found;
    }

    void split(std::vector<FoundSplit> splits) {
        std::size_t nodes = tree_.size();
        for (FoundSplit& found : splits) {
            GrownNode& node = tree_[found.node];
            node.gain = found.best.value().score.gain;
            node.merit = found.best.value().merit;
            node.test = std::move(found.best.value().test);
            node.children.resize(node.test.branches);
            std::iota(node.children.begin(), node.children.end(), nodes);
            nodes += node.test.branches;
            leaves_ += node.test.branches - 1;
            if (nodes > limits::nodes) {
                throw Error(
                    Fault::LimitExceeded,
                    concat("the tree has grown past the limit of ", limits::nodes, " nodes"),
                    "Raise min_leaf, or set max_depth or max_leaves.");
            }
        }
        tree_.resize(nodes);
        std::vector<TableSource::Division> divisions;
        divisions.reserve(splits.size());
        for (const FoundSplit& found : splits) {
            divisions.push_back(
                {found.node, &tree_[found.node].test, tree_[found.node].children.front()});
        }
        std::vector<std::vector<Totals>> totals = source_.divide(divisions);
        for (std::size_t i = 0; i < splits.size(); ++i) {
            const GrownNode& node = tree_[splits[i].node];
            Amount passed_on = 0;
            for (BranchId branch = 0; branch < node.test.branches; ++branch) {
                passed_on += totals[i][branch].weight;
                tree_[node.children[branch]].totals = std::move(totals[i][branch]);
            }
            // They would count rows that were dropped, or that the source has let go of.
            if (passed_on < node.totals.weight || !source_.holds_rows(node.children.front())) {
                splits[i].bequest.tables.clear();
            }
            queue(node.children, splits[i].depth + 1, std::move(splits[i].bequest));
        }
    }

    void queue(std::span<const NodeId> siblings, std::size_t depth, Inheritance inherited) {
        Family family{{}, depth, 0, {}};
        for (const NodeId node : siblings) {
            const Totals& totals = tree_[node].totals;
            family.members.push_back({node, policy_.may_split(totals, depth) &&
                                                (node == 0 || foresight_.is_promising(totals))});
            family.cases += totals.cases;
        }
        const auto cases = [&](const Family::Member& m) { return tree_[m.node].totals.cases; };
        const auto heaviest =
            std::max_element(family.members.begin(), family.members.end(),
                             [&](const auto& a, const auto& b) { return cases(a) < cases(b); });
        const std::uint64_t counted_in_vain = std::accumulate(
            family.members.begin(), family.members.end(), std::uint64_t{0},
            [&](auto sum, const auto& m) { return sum + (m.wanted ? 0 : cases(m)); });
        if (!inherited.tables.empty() && siblings.size() <= most_subtracted && heaviest->wanted &&
            counted_in_vain < cases(*heaviest)) {
            std::iter_swap(heaviest, family.members.end() - 1);
            family.inherited = std::move(inherited);
            waiting_.push_back(std::move(family));
            return;
        }
        for (const Family::Member& member : family.members) {
            if (member.wanted) {
                waiting_.push_back({{member}, depth, cases(member), {inherited.features, {}}});
            } else {
                pass_over(member.node, depth);
            }
        }
    }

    TableSource& source_;
    const Policy& policy_;
    Foresight& foresight_;
    Workers& workers_;
    Phase growing_{workers_.progress, "growing"};
    Amount in_leaves_ = 0;
    NodeSearch search_;
    GrownTree tree_;
    std::size_t leaves_ = 1;
    bool in_passes_ = source_.works_in_passes();
    Contest contest_{policy_, tree_};
    std::vector<Family> waiting_;                         // to be searched
    std::vector<Family> absent_;                          // the same, after a pass
    std::vector<FoundSplit> ready_;                       // to be split
    std::vector<FoundSplit> for_next_pass_;               // the same, by a pass
    std::vector<std::pair<NodeId, std::size_t>> put_off_; // with their depths
};

} // namespace

GrownTree grow(TableSource& source, const Policy& policy, Foresight& foresight, Workers& workers) {
    return Grower(source, policy, foresight, workers).grow();
}

} // namespace dt
