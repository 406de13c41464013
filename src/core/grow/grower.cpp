#include "core/grow/grower.hpp"

#include <array>
#include <numeric>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/grow/best_first_queue.hpp"
#include "core/grow/forced_split.hpp"
#include "core/grow/look_ahead.hpp"
#include "core/grow/surrogates.hpp"

namespace dt {
namespace {

// Gives siblings their steps, within their parent's bounds. Under a monotone `direction`, all that
// lies below one side must stay on its own side of the middle between their steps.
void set_steps(std::span<NodeStats> siblings, StepBounds bounds, int direction,
               const Newton& newton) {
    for (NodeStats& stats : siblings) {
        stats.step = {newton.step(stats.sums, bounds), bounds};
    }
    if (direction != 0) {
        const double middle = (siblings[0].step.value + siblings[1].step.value) / 2;
        siblings[direction > 0 ? 0 : 1].step.bounds.highest = middle;
        siblings[direction > 0 ? 1 : 0].step.bounds.lowest = middle;
        for (NodeStats& stats : siblings) {
            stats.step.value = newton.step(stats.sums, stats.step.bounds);
        }
    }
}

} // namespace

GrownTree grow(HistogramSource& source, const Policy& policy, PruningBound& bound,
               Workers& workers) {
    GrownTree tree;
    Grower grower(tree, source, policy, bound, workers);
    BestFirstQueue queue(policy, tree);
    const std::optional<std::size_t> max_leaves = policy.options.max_leaves;
    while (!grower.waiting.empty() || grower.resume_put_off()) {
        std::vector<FoundSplit> found = grower.search(grower.take_batch());
        grower.add_surrogates(found);
        if (!max_leaves) {
            grower.split(std::move(found));
            continue;
        }
        queue.push(std::move(found));
        while (grower.waiting.empty() && queue.has_next(grower.leaves())) {
            grower.split(queue.take_next());
        }
        if (grower.leaves() == max_leaves) {
            break;
        }
    }
    return tree;
}

Grower::Grower(GrownTree& tree, HistogramSource& source, const Policy& policy, PruningBound& bound,
               Workers& workers)
    : tree_(tree), source_(source), policy_(policy), bound_(bound), workers_(workers) {
    NodeStats root = source.start();
    if (policy.fits_gradients()) {
        set_steps({&root, 1}, {-policy.longest_step, policy.longest_step}, 0, policy.newton);
    }
    tree.emplace_back().stats = std::move(root);
    queue(std::array<NodeId, 1>{0}, 0, {policy.features, {}});
}

// The newest nodes go first, which keeps few histograms waiting and the rows in the cache.
std::vector<Siblings> Grower::take_batch() {
    constexpr std::uint64_t enough_cases = 65'536;
    constexpr std::size_t largest_batch = 512;
    std::vector<Siblings> batch;
    for (std::uint64_t cases = 0; !waiting.empty() && batch.size() < largest_batch &&
                                  (batch.size() < 4 * workers_.size() || cases < enough_cases);
         waiting.pop_back()) {
        cases += batch.emplace_back(std::move(waiting.back())).cases;
    }
    return batch;
}

std::vector<FoundSplit> Grower::search(std::vector<Siblings> batch) {
    std::vector<FoundSplit> splits;
    for (FoundSplit& found : search_.search(batch, tree_)) {
        if (force_split(found, tree_, source_, policy_, workers_)) {
            splits.push_back(std::move(found));
            continue;
        }
        look_ahead(found, tree_, source_, policy_, workers_);
        if (!found.best ||
            (found.node > 0 && bound_.would_prune(tree_[found.node].stats, *found.best))) {
            make_leaf(found.node);
        } else {
            splits.push_back(std::move(found));
        }
    }
    for (const Siblings& siblings : batch) {
        for (const Siblings::Member& member : siblings.members) {
            if (!member.wanted) {
                pass_over(member.node, siblings.depth);
            }
        }
    }
    return splits;
}

void Grower::add_surrogates(std::span<FoundSplit> splits) {
    if (policy_.options.missing == Missing::Surrogate) {
        workers_.run(splits.size(), [&](std::size_t i, std::size_t worker) {
            Split& split = splits[i].best.value().split;
            split.surrogates = find_surrogates(source_, splits[i].node, split,
                                               splits[i].for_children.features, policy_, worker);
        });
    }
}

bool Grower::resume_put_off() {
    if (!put_off_.empty()) {
        bound_.review(tree_);
    }
    for (const auto& [node, depth] : std::exchange(put_off_, {})) {
        queue(std::array{node}, depth, {policy_.features, {}});
    }
    return !waiting.empty();
}

void Grower::pass_over(NodeId node, std::size_t depth) {
    if (policy_.may_split(tree_[node].stats, depth)) {
        put_off_.emplace_back(node, depth);
    } else {
        make_leaf(node);
    }
}

void Grower::make_leaf(NodeId node) {
    source_.forget(node);
    in_leaves_ += tree_[node].stats.weight;
    growing_.reach(static_cast<double>(in_leaves_),
                   static_cast<double>(tree_.front().stats.weight));
}

void Grower::split(std::vector<FoundSplit> splits) {
    std::size_t nodes = tree_.size();
    for (FoundSplit& found : splits) {
        GrownNode& node = tree_[found.node];
        node.gain = found.best.value().score.gain;
        node.merit = found.best.value().merit;
        node.is_forced = found.best.value().is_forced;
        node.reliability = found.best.value().reliability;
        node.split = std::move(found.best.value().split);
        node.children.resize(node.split.branches);
        std::iota(node.children.begin(), node.children.end(), nodes);
        nodes += node.split.branches;
        leaves_ += node.split.branches - 1;
        if (nodes > limits::nodes) {
            throw Error(Fault::LimitExceeded,
                        concat("the tree has grown past the limit of ", limits::nodes, " nodes"),
                        "Raise min_leaf, or set max_depth or max_leaves.");
        }
    }
    tree_.resize(nodes);
    std::vector<HistogramSource::NodeSplit> node_splits;
    node_splits.reserve(splits.size());
    for (const FoundSplit& found : splits) {
        node_splits.push_back(
            {found.node, &tree_[found.node].split, tree_[found.node].children.front()});
    }
    std::vector<std::vector<NodeStats>> stats = source_.partition(node_splits);
    for (std::size_t i = 0; i < splits.size(); ++i) {
        const GrownNode& node = tree_[splits[i].node];
        if (policy_.fits_gradients()) {
            // A split without a threshold only sets the NULLs apart, which have no place in the
            // order.
            const int direction =
                node.split.routes.empty() ? 0 : policy_.directions[node.split.feature];
            set_steps(stats[i], node.stats.step.bounds, direction, policy_.newton);
        }
        Amount passed_on = 0;
        for (BranchId branch = 0; branch < node.split.branches; ++branch) {
            passed_on += stats[i][branch].weight;
            if (const std::optional<Prior>& prior = splits[i].best.value().prior) {
                stats[i][branch].prior = {node.split.feature, *prior};
            }
            tree_[node.children[branch]].stats = std::move(stats[i][branch]);
        }
        // The parent's histograms would count the rows that were dropped.
        if (passed_on < node.stats.weight) {
            splits[i].for_children.histograms.clear();
        }
        queue(node.children, splits[i].depth + 1, std::move(splits[i].for_children));
    }
}

void Grower::queue(std::span<const NodeId> nodes, std::size_t depth, ParentHistograms parent) {
    Siblings siblings{{}, depth, 0, {}};
    std::uint64_t counted_in_vain = 0;
    for (const NodeId node : nodes) {
        const NodeStats& stats = tree_[node].stats;
        const bool wanted =
            policy_.may_split(stats, depth) &&
            (node == 0 || depth < policy_.first_splits.size() || bound_.is_promising(stats));
        siblings.members.push_back({node, wanted});
        siblings.cases += stats.cases;
        counted_in_vain += wanted ? 0 : stats.cases;
    }
    const auto cases = [&](const Siblings::Member& m) { return tree_[m.node].stats.cases; };
    const auto heaviest = std::ranges::max_element(siblings.members, {}, cases);
    if (!parent.histograms.empty() && nodes.size() <= most_subtracted && heaviest->wanted &&
        counted_in_vain < cases(*heaviest)) {
        std::iter_swap(heaviest, siblings.members.end() - 1);
        siblings.parent = std::move(parent);
        waiting.push_back(std::move(siblings));
        return;
    }
    for (const Siblings::Member& member : siblings.members) {
        if (member.wanted) {
            waiting.push_back({{member}, depth, cases(member), {parent.features, {}}});
        } else {
            pass_over(member.node, depth);
        }
    }
}

} // namespace dt
