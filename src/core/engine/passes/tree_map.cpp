#include "core/engine/passes/tree_map.hpp"

namespace dt {
namespace {

// A value that the node did not have before is left undecided, so the change shows in the counts.
Split without_gaps(Split split) {
    split.rest = std::min(split.rest, split.branches);
    return split;
}

} // namespace

void TreeMap::note_children(NodeId node) {
    places_.resize(tree_.size());
    for (const NodeId child : tree_[node].children) {
        places_[child] = {node, places_[node].depth + 1};
    }
}

Buffer<Amount> TreeMap::branch_weights(NodeId node) const {
    if (const auto found = decided.find(node); found != decided.end()) {
        return found->second;
    }
    Buffer<Amount> weights;
    for (const NodeId child : tree_[node].children) {
        weights.push_back(tree_[child].stats.weight);
    }
    return weights;
}

void TreeMap::Route::visit(NodeId node, RequestKind kind, const Split* split) {
    std::vector<NodeId> way;
    for (NodeId step = node; !stops_.contains(step); step = map_.parent(step)) {
        way.push_back(step);
    }
    for (; !way.empty(); way.pop_back()) {
        const NodeId parent = map_.parent(way.back());
        if (HistogramRequest::Stop& stop = request.stops[stop_of(parent)]; stop.decided.empty()) {
            stop.split = without_gaps(map_.tree_[parent].split);
            stop.decided = map_.branch_weights(parent);
        }
        stops_.emplace(way.back(), request.stops.size());
        const BranchId branch = way.back() - map_.tree_[parent].children.front();
        request.stops.push_back({stop_of(parent), branch, RequestKind::PassOn, {}, {}});
    }
    HistogramRequest::Stop& stop = request.stops[stop_of(node)];
    stop.kind = kind;
    if (split != nullptr) {
        stop.split = without_gaps(*split);
    }
}

} // namespace dt
