#include "core/engine/passes/histogram_cache.hpp"

#include "core/engine/passes/carried_rows.hpp"
#include "core/engine/passes/row_format.hpp"

namespace dt {
namespace {

// Unpacks a histogram, and turns each place back into a value and a statistic.
Histogram spread_out(std::string_view packed, Code levels, HistogramLayout layout) {
    Histogram histogram = unpacked(packed);
    const auto statistics = static_cast<Code>(layout.statistics);
    for (Entry& entry : histogram) {
        const Code code = entry.value / statistics;
        entry = {code == levels ? unknown_value : code, entry.value % statistics, entry.amount};
        require_sound(code <= levels);
        require_unchanged(entry.amount > 0 || !layout.is_weight(entry.statistic));
    }
    return histogram;
}

} // namespace

void HistogramCache::make_room() {
    in_memory_.reset();
    rows_.reset();
    has_rows_.clear();
    std::size_t bytes = 0;
    for (const auto& [node, histograms] : histograms_) {
        bytes += histograms.size();
    }
    if (bytes > memory::limit() / 6) {
        histograms_.clear();
    }
}

void HistogramCache::note_rows(NodeId node) {
    has_rows_.resize(std::max<std::size_t>(has_rows_.size(), node + 1));
    has_rows_[node] = true;
}

void HistogramCache::forget(NodeId node) {
    if (has_rows(node)) {
        in_memory_->forget(node);
    }
    histograms_.erase(node);
}

void HistogramCache::unpack(const Bytes& histograms, std::span<const FeatureId> features,
                            HistogramLayout layout, const HistogramSource::Visit& visit) const {
    std::vector<std::string_view> packed = each_packed(histograms);
    packed.resize(policy_.features.size());
    for (std::size_t position = 0; position < features.size(); ++position) {
        workers_.checkpoint();
        const FeatureId feature = features[position];
        const auto place =
            std::ranges::lower_bound(policy_.features, feature) - policy_.features.begin();
        visit(position, spread_out(packed[place], policy_.schema.domains[feature].levels, layout));
    }
}

NodeStats HistogramCache::stats_of(const NodeCounts& found) const {
    const std::vector<std::string_view> packed = each_packed(found.sums);
    NodeStats stats{packed.empty() ? Sums()
                                   : sums_of(spread_out(packed.front(), 0, policy_.layout)),
                    0, found.cases};
    for (const Entry& sum : stats.sums) {
        stats.weight += policy_.layout.is_weight(sum.statistic) ? sum.amount : 0;
    }
    if (policy_.is_regression() && stats.weight > 0) {
        TargetMoments moments(policy_.schema);
        moments.merge(found.moments);
        moments.complete(stats, policy_.schema);
    }
    return stats;
}

HistogramBatch HistogramCache::run_pass(const TreeMap::Route& route) const {
    HistogramBatch counts = access_.run_pass(route.request);
    require_sound(counts.size() == route.request.stops.size());
    return counts;
}

std::unordered_map<NodeId, HistogramCache::Found>
HistogramCache::fetch(const TreeMap& map, std::span<const SiblingRequest> requests) {
    TreeMap::Route route(map, policy_);
    for (const SiblingRequest& siblings : requests) {
        for (const NodeId node : siblings.nodes) {
            const bool is_subtracted =
                node == siblings.subtracted && siblings.kind == RequestKind::Histograms;
            route.visit(node, is_subtracted ? RequestKind::Stats : siblings.kind);
        }
    }
    HistogramBatch counts = run_pass(route);
    prepare_for_rows(counts);
    std::unordered_map<NodeId, Found> found;
    for (const SiblingRequest& siblings : requests) {
        const NodeId parent = map.parent(siblings.nodes.front());
        for (const NodeId node : siblings.nodes) {
            found[node] = {stats_of(counts[route.stop_of(node)]),
                           parent == no_node ? 0 : counts[route.stop_of(parent)].undecided};
        }
        keep(siblings, parent, route, counts);
    }
    return found;
}

void HistogramCache::prepare_for_rows(const HistogramBatch& counts) {
    const Chunk& shape = *access_.shape;
    std::size_t rows = 0;
    for (const NodeCounts& found : counts) {
        rows += found.rows.size() / carried_row_bytes(shape);
    }
    if (rows > 0) {
        rows_ = std::make_unique<Chunk>(shape.data().schema, shape.has_weights(), rows);
        in_memory_ = std::make_unique<MemorySource>(rows_->data(), Cases(), policy_.layout,
                                                    policy_.options.missing, workers_);
    }
}

void HistogramCache::keep(const SiblingRequest& siblings, NodeId parent,
                          const TreeMap::Route& route, HistogramBatch& counts) {
    const bool subtracts =
        siblings.kind == RequestKind::Histograms && siblings.subtracted != no_node;
    Bytes rest = subtracts ? std::move(histograms_.at(parent)) : Bytes();
    for (const NodeId node : siblings.nodes) {
        workers_.checkpoint();
        NodeCounts found = std::move(counts[route.stop_of(node)]);
        if (siblings.kind == RequestKind::Rows && !found.rows.empty()) {
            in_memory_->put(node, unload_rows(found.rows, *rows_));
            note_rows(node);
        } else if (siblings.kind != RequestKind::Stats &&
                   !(subtracts && node == siblings.subtracted)) {
            rest = subtracts ? subtract_packed(rest, found.histograms) : Bytes();
            histograms_[node] = std::move(found.histograms);
        }
    }
    if (subtracts) {
        histograms_[siblings.subtracted] = std::move(rest);
    }
    if (siblings.kind != RequestKind::Stats) {
        histograms_.erase(parent);
    }
}

void HistogramCache::fetch_first_branch(const TreeMap& map, NodeId node, const Split& split,
                                        std::span<const FeatureId> features,
                                        const HistogramSource::Visit& visit) const {
    TreeMap::Route route(map, policy_);
    route.visit(node, RequestKind::PassOn, &split);
    route.request.stops[route.stop_of(node)].decided.assign(split.branches, 1);
    route.request.stops.push_back({route.stop_of(node), 0, RequestKind::Histograms, {}, {}});
    unpack(run_pass(route).back().histograms, features, policy_.layout, visit);
}

void HistogramCache::fetch_branch_histograms(const TreeMap& map, const GrownTree& tree,
                                             std::span<const HistogramSource::NodeSplit> splits) {
    branch_histograms_.clear();
    for (auto next = splits.begin(); next != splits.end();) {
        const PassBudget room = budget();
        TreeMap::Route route(map, policy_);
        std::vector<NodeId> nodes;
        for (double taken = 0; next != splits.end() && taken < 1; ++next) {
            if (!has_rows(next->node)) {
                taken += room.share_for_histograms({{next->node}, tree[next->node].stats.cases});
                route.visit(next->node, RequestKind::BranchHistograms, next->split);
                nodes.push_back(next->node);
            }
        }
        HistogramBatch counts = nodes.empty() ? HistogramBatch() : run_pass(route);
        for (const NodeId node : nodes) {
            NodeCounts& found = counts[route.stop_of(node)];
            require_unchanged(stats_of(found).sums == tree[node].stats.sums);
            branch_histograms_[node] = std::move(found.histograms);
        }
    }
}

} // namespace dt
