#include "core/engine/passes/pass_source.hpp"

#include <map>
#include <numeric>

#include "core/engine/passes/row_format.hpp"

namespace dt {
namespace {

BranchId heaviest_of(std::span<const Amount> weights) {
    return static_cast<BranchId>(std::ranges::max_element(weights) - weights.begin());
}

} // namespace

NodeStats PassSource::start() {
    std::array<SiblingRequest, 1> root{{{{0}, policy_.schema.rows}}};
    cache_.budget().assign(root, true);
    return cache_.fetch(map_, root).at(0).stats;
}

void PassSource::count(NodeId node, std::span<const FeatureId> features, std::size_t worker,
                       const Visit& visit) {
    if (holds_rows(node)) {
        cache_.rows().count(node, features, worker, visit);
        return;
    }
    cache_.visit_histograms(node, features, [&](std::size_t position, Entries histogram) {
        require_unchanged(std::ranges::equal(sums_of(histogram), at(node).stats.sums));
        visit(position, histogram);
    });
}

void PassSource::count_branches(NodeId node, const Split& split,
                                std::span<const FeatureId> features, std::size_t worker,
                                const Visit& visit) {
    if (holds_rows(node)) {
        cache_.rows().count_branches(node, split, features, worker, visit);
    } else {
        cache_.visit_branch_histograms(node, features, visit);
    }
}

void PassSource::count_first_branch(NodeId node, const Split& split,
                                    std::span<const FeatureId> features, const Visit& visit) {
    if (holds_rows(node)) {
        cache_.rows().count_first_branch(node, split, features, visit);
    } else {
        cache_.fetch_first_branch(map_, node, split, features, visit);
    }
}

void PassSource::forget(NodeId node) {
    cache_.forget(node);
    by_branch_.erase(node);
    map_.decided.erase(node);
}

// A node in memory may need a pass later: to be partitioned, or to share out its rows again.
void PassSource::expect(std::span<const FoundSplit> found) {
    std::vector<NodeSplit> splits;
    for (const FoundSplit& one : found) {
        const Split& split = one.best.value().split;
        splits.push_back({one.node, &split, no_node});
        if (holds_rows(one.node) && missing_ != Missing::Fractional &&
            !policy_.options.max_leaves) {
            continue;
        }
        count(one.node, std::array{split.feature}, 0, [&](std::size_t, Entries histogram) {
            const Histogram& by_branch = by_branch_[one.node] =
                histogram_by_branch(histogram, split);
            Buffer<Amount>& decided = map_.decided[one.node] = Buffer<Amount>(split.branches, 0);
            for (const Entry& entry : known_entries(by_branch)) {
                decided[entry.value] +=
                    policy_.layout.is_weight(entry.statistic) ? entry.amount : 0;
            }
        });
    }
    if (missing_ == Missing::Surrogate) {
        cache_.fetch_branch_histograms(map_, tree_, splits);
    }
}

// Under fractional missing values, the number of the children's cases is an estimate.
SiblingRequest PassSource::children_of(NodeId parent) const {
    const GrownNode& node = at(parent);
    SiblingRequest siblings{
        {node.children.begin(), node.children.end()}, node.stats.cases, map_.depth(parent) + 1};
    const Buffer<Amount> weights = map_.branch_weights(parent);
    if (missing_ == Missing::Fractional) {
        const Amount open =
            node.stats.weight - std::accumulate(weights.begin(), weights.end(), Amount{0});
        const std::size_t copies = std::min<std::size_t>(weights.size(), most_parts_of_a_row) - 1;
        siblings.cases +=
            static_cast<std::uint64_t>(Int128{siblings.cases} * copies * open / node.stats.weight);
    }
    if (cache_.has_histograms(parent) && weights.size() <= most_subtracted &&
        missing_ != Missing::Drop) {
        siblings.subtracted = node.children[heaviest_of(weights)];
    }
    return siblings;
}

void PassSource::fetch(std::span<const NodeId> nodes) {
    cache_.make_room();
    const PassBudget room = cache_.budget();
    std::map<NodeId, std::vector<NodeId>> by_parent;
    for (const NodeId node : nodes) {
        by_parent[map_.parent(node)].push_back(node);
    }
    std::vector<SiblingRequest> requests;
    for (const auto& [parent, wanted] : by_parent) {
        if (SiblingRequest all = children_of(parent);
            std::ranges::count(wanted, all.subtracted) > 0 && room.share_for_histograms(all) <= 1) {
            requests.push_back(std::move(all));
            continue;
        }
        for (const NodeId node : wanted) {
            requests.push_back({{node}, at(node).stats.cases, map_.depth(node)});
        }
    }
    room.assign(requests, true);
    std::erase_if(requests, [](const SiblingRequest& siblings) {
        return siblings.kind == RequestKind::Stats;
    });
    for (const auto& [node, found] : cache_.fetch(map_, requests)) {
        require_unchanged(found.stats.sums == at(node).stats.sums);
    }
}

// If the split decides every case and each weighs 1, its histogram gives the children's statistics.
bool PassSource::shows_children(NodeId parent) const {
    const NodeStats& stats = at(parent).stats;
    return policy_.is_classification() && !cache_.has_weights() &&
           unknown_entries(by_branch_.at(parent)).empty() &&
           stats.weight == static_cast<Amount>(stats.cases) * policy_.schema.weights.one();
}

std::vector<NodeStats> PassSource::children_from_histogram(NodeId parent) const {
    std::vector<NodeStats> children(at(parent).split.branches);
    for (const Entry& entry : by_branch_.at(parent)) {
        NodeStats& child = children[entry.value];
        child.sums.push_back({0, entry.statistic, entry.amount});
        child.weight += entry.amount;
        child.cases += entry.amount / policy_.schema.weights.one();
    }
    return children;
}

std::vector<NodeStats> PassSource::children_from_pass(NodeId parent, Found& found) const {
    const GrownNode& node = at(parent);
    std::vector<NodeStats> children;
    Sums passed_on;
    for (const NodeId child : node.children) {
        passed_on =
            add_histograms(passed_on, children.emplace_back(std::move(found.at(child).stats)).sums);
    }
    require_unchanged(missing_ == Missing::Drop
                          ? passed_on == sums_of(known_entries(by_branch_.at(parent)))
                          : std::ranges::equal(passed_on, node.stats.sums));
    return children;
}

// Undecided rows go to the heaviest branch, and only a pass shows how much surrogates add to each.
bool PassSource::mend_guess(NodeId parent, const Found& found) {
    Buffer<Amount>& decided = map_.decided.at(parent);
    const BranchId guess = heaviest_of(decided);
    const Amount undecided = found.at(at(parent).children.front()).undecided;
    for (BranchId branch = 0; branch < decided.size(); ++branch) {
        decided[branch] =
            found.at(at(parent).children[branch]).stats.weight - (branch == guess ? undecided : 0);
    }
    return undecided > 0 && heaviest_of(decided) != guess;
}

// Fetches the children's statistics, and as many of their histograms or rows as fit.
PassSource::Found PassSource::fetch_children(std::span<const NodeSplit> splits) {
    for (bool is_second_try = false;; is_second_try = true) {
        cache_.make_room();
        std::vector<SiblingRequest> requests;
        for (const NodeSplit& node_split : splits) {
            requests.push_back(children_of(node_split.node));
        }
        const auto deepest =
            std::partition(requests.begin(), requests.end(), [&](const SiblingRequest& siblings) {
                return siblings.depth < policy_.options.max_depth;
            });
        cache_.budget().assign({requests.begin(), deepest}, false);
        Found found = cache_.fetch(map_, requests);
        bool is_right = true;
        for (const NodeSplit& node_split : splits) {
            if (missing_ == Missing::Surrogate && mend_guess(node_split.node, found)) {
                is_right = false;
                std::ranges::for_each(at(node_split.node).children,
                                      [&](NodeId child) { forget(child); });
            }
        }
        if (is_right) {
            return found;
        }
        require_unchanged(!is_second_try);
    }
}

std::vector<std::vector<NodeStats>> PassSource::partition(std::span<const NodeSplit> splits) {
    for (const NodeSplit& node_split : splits) {
        map_.note_children(node_split.node);
    }
    std::vector<std::vector<NodeStats>> stats;
    if (!splits.empty() && holds_rows(splits.front().node)) {
        stats = cache_.rows().partition(splits);
        for (const NodeSplit& node_split : splits) {
            std::ranges::for_each(at(node_split.node).children,
                                  [&](NodeId child) { cache_.note_rows(child); });
        }
    } else {
        const bool needs_pass = !std::ranges::all_of(
            splits, [&](const NodeSplit& node_split) { return shows_children(node_split.node); });
        Found found = needs_pass ? fetch_children(splits) : Found();
        for (const NodeSplit& node_split : splits) {
            stats.push_back(needs_pass ? children_from_pass(node_split.node, found)
                                       : children_from_histogram(node_split.node));
        }
    }
    for (const NodeSplit& node_split : splits) {
        const auto histogram = by_branch_.extract(node_split.node);
        if (missing_ != Missing::Fractional || unknown_entries(histogram.mapped()).empty()) {
            map_.decided.erase(node_split.node);
        }
    }
    return stats;
}

} // namespace dt
