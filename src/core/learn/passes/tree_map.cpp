#include "core/learn/passes/tree_map.hpp"

namespace dt {
namespace {

// A value that the node did not have when it was counted is left undecided, and shows in the
// counts.
Test without_gaps(Test test) {
    test.rest = std::min(test.rest, test.branches);
    return test;
}

} // namespace

void TreeMap::note_children(NodeId node) {
    places_.resize(tree_->size());
    for (const NodeId child : (*tree_)[node].children) {
        places_[child] = {node, places_[node].depth + 1};
    }
}

Buffer<Amount> TreeMap::branch_weights(NodeId node) const {
    if (const auto found = decided.find(node); found != decided.end()) {
        return found->second;
    }
    Buffer<Amount> weights;
    for (const NodeId child : (*tree_)[node].children) {
        weights.push_back((*tree_)[child].totals.weight);
    }
    return weights;
}

TreeMap::Route::Route(const TreeMap& map, Itinerary start)
    : itinerary(std::move(start)), map_(map) {
    itinerary.stops.resize(1);
}

void TreeMap::Route::make_parent(NodeId node) {
    if (Itinerary::Stop& stop = itinerary.stops[stop_of(node)]; stop.decided.empty()) {
        stop.test = without_gaps((*map_.tree_)[node].test);
        stop.decided = map_.branch_weights(node);
    }
}

void TreeMap::Route::visit(NodeId node, Errand errand, const Test* test) {
    std::vector<NodeId> way;
    for (NodeId step = node; !stops_.contains(step); step = map_.parent(step)) {
        way.push_back(step);
    }
    for (; !way.empty(); way.pop_back()) {
        const NodeId parent = map_.parent(way.back());
        make_parent(parent);
        stops_.emplace(way.back(), itinerary.stops.size());
        itinerary.stops.push_back({stop_of(parent),
                                   way.back() - (*map_.tree_)[parent].children.front(),
                                   Errand::PassOn,
                                   {},
                                   {}});
    }
    Itinerary::Stop& stop = itinerary.stops[stop_of(node)];
    stop.errand = errand;
    if (test != nullptr) {
        stop.test = without_gaps(*test);
    }
}

} // namespace dt
