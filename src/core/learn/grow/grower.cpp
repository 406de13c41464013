#include "core/learn/grow/grower.hpp"

#include <array>
#include <numeric>
#include <queue>
#include <unordered_map>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/learn/grow/node_search.hpp"

namespace dt {
namespace {

class Grower {
public:
    Grower(TableSource& source, const Policy& policy, Foresight& foresight, Workers& workers)
        : source_(source), policy_(policy), foresight_(foresight), workers_(workers),
          search_(source, policy, workers) {}

    GrownTree grow() {
        tree_.emplace_back().totals = source_.start();
        queue(std::array<NodeId, 1>{0}, 0, everything());

        while (!waiting_.empty() || !best_first_.empty()) {
            search_batch();
            if (!policy_.options.max_leaves) {
                split(std::exchange(ready_, {}));
            } else if (waiting_.empty()) {
                split_best(*policy_.options.max_leaves);
            }
            if (waiting_.empty() && !put_off_.empty()) {
                foresight_.review(tree_);
                for (const auto& [node, depth] : std::exchange(put_off_, {})) {
                    queue(std::array{node}, depth, everything());
                }
            }
        }
        return std::move(tree_);
    }

private:
    [[nodiscard]] Inheritance everything() const { return {policy_.features, {}}; }

    // The newest families go first, which keeps few tables waiting and the rows in the cache.
    void search_batch() {
        constexpr std::uint64_t enough_cases = 65'536;
        constexpr std::size_t most_families = 512;
        std::vector<Family> batch;
        std::uint64_t cases = 0;
        while (!waiting_.empty() && batch.size() < most_families &&
               (batch.size() < 4 * workers_.size() || cases < enough_cases)) {
            cases += batch.emplace_back(std::move(waiting_.back())).cases;
            waiting_.pop_back();
        }
        for (FoundSplit& found : search_.search(batch, tree_)) {
            if (!found.best ||
                (found.node > 0 && foresight_.dooms(tree_[found.node].totals, *found.best))) {
                make_leaf(found.node);
                continue;
            }
            if (policy_.options.max_leaves) {
                const double weight = policy_.risk(tree_[found.node].totals).weight;
                best_first_.push({found.best->score.gain * weight, no_node - found.node});
                contenders_.emplace(found.node, std::move(found));
            } else {
                ready_.push_back(std::move(found));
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

    void split_best(std::size_t max_leaves) {
        std::vector<FoundSplit> best;
        for (; best.empty() && !best_first_.empty(); best_first_.pop()) {
            FoundSplit found =
                std::move(contenders_.extract(no_node - best_first_.top().second).mapped());
            if (leaves_ + found.best.value().test.branches - 1 <= max_leaves) {
                best.push_back(std::move(found));
            } else {
                tree_[found.node].test = found.best.value().test; // to say why it is a leaf
            }
        }
        split(std::move(best));
        if (leaves_ == max_leaves) {
            waiting_.clear();
            best_first_ = {};
        }
    }

    void split(std::vector<FoundSplit> splits) {
        std::vector<TableSource::Division> divisions;
        std::size_t nodes = tree_.size();
        for (const FoundSplit& found : splits) {
            const Test& test = found.best.value().test;
            divisions.push_back({found.node, &test, static_cast<NodeId>(nodes)});
            nodes += test.branches;
            leaves_ += test.branches - 1;
            if (nodes > limits::nodes) {
                throw Error(
                    Fault::LimitExceeded,
                    concat("the tree has grown past the limit of ", limits::nodes, " nodes"),
                    "Raise min_leaf, or set max_depth or max_leaves.");
            }
        }
        std::vector<std::vector<Totals>> totals = source_.divide(divisions);
        tree_.resize(nodes);
        for (std::size_t i = 0; i < splits.size(); ++i) {
            GrownNode& node = tree_[splits[i].node];
            node.gain = splits[i].best.value().score.gain;
            node.merit = splits[i].best.value().merit;
            node.test = std::move(splits[i].best.value().test);
            node.children.resize(node.test.branches);
            std::iota(node.children.begin(), node.children.end(), divisions[i].first_child);
            Amount passed_on = 0;
            for (BranchId branch = 0; branch < node.test.branches; ++branch) {
                passed_on += totals[i][branch].weight;
                tree_[node.children[branch]].totals = std::move(totals[i][branch]);
            }
            if (passed_on < node.totals.weight) {
                splits[i].bequest.tables.clear(); // they count rows that were dropped
            }
            queue(node.children, splits[i].depth + 1, std::move(splits[i].bequest));
        }
    }

    void queue(std::span<const NodeId> siblings, std::size_t depth, Inheritance inherited) {
        constexpr std::size_t most_subtracted = 32;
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
    std::vector<Family> waiting_;                               // to be searched
    std::vector<FoundSplit> ready_;                             // to be split
    std::unordered_map<NodeId, FoundSplit> contenders_;         // the same under max_leaves
    std::priority_queue<std::pair<double, NodeId>> best_first_; // their gains, and no_node - id
    std::vector<std::pair<NodeId, std::size_t>> put_off_;       // with their depths
};

} // namespace

GrownTree grow(TableSource& source, const Policy& policy, Foresight& foresight, Workers& workers) {
    return Grower(source, policy, foresight, workers).grow();
}

} // namespace dt
