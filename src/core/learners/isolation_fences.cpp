#include "core/learners/isolation_fences.hpp"

#include <map>

#include "core/data/tails.hpp"
#include "core/learners/isolation_tree.hpp"

namespace dt {

NodeId Fences::open(NodeId id, std::size_t turn) {
    constexpr std::size_t most_fenced = 8; // A wide table's trees take turns.
    const std::size_t features = data_.columns.size();
    for (std::size_t i = 0; i < std::min(most_fenced, features); ++i) {
        const auto feature = static_cast<std::uint32_t>((turn * most_fenced + i) % features);
        id = data_.schema.domains[feature].feature.ordered ? fence_range(id, feature)
                                                           : fence_categories(id, feature);
    }
    return id;
}

void Fences::close() {
    for (; !open_fences_.empty(); open_fences_.pop_back()) {
        const NodeId outside = add_isolation_node(tree_, open_fences_.back(), {}, 0, 1);
        Node& fence = tree_.nodes[open_fences_.back()];
        fence.unknown_child = fence.unknown_child == no_node ? outside : fence.unknown_child;
    }
}

NodeId Fences::fence_range(NodeId id, std::uint32_t feature) {
    const Domain& domain = data_.schema.domains[feature];
    bool has_nulls = false;
    Code lowest = domain.levels;
    Code highest = 0;
    for (const Row row : rows_) {
        const Code code = data_.columns[feature][row];
        has_nulls = has_nulls || code >= domain.levels;
        lowest = std::min(lowest, code);
        highest = code < domain.levels ? std::max(highest, code) : highest;
    }
    if (lowest == domain.levels) {
        return add_fence(id, feature, {Branch::Kind::Among, {}, {}}, true, true);
    }
    if (domain.feature.has_categories() && lowest != highest) {
        return id;
    }

    const Key low = domain.lowest_keys[lowest];
    const Key high = domain.lowest_keys[highest];
    const Type type = domain.feature.type;
    // No split tests a column that is constant, so there any other value is fenced off.
    const bool is_constant = low == high;
    const std::optional<Key> lower = !is_constant ? far_beyond(low, high, type)
                                     : lowest > 0 ? domain.lowest_keys[lowest - 1]
                                     : domain.feature.has_categories() ? std::nullopt
                                                                       : just_below(low, type);
    const std::optional<Key> upper = is_constant ? high : far_beyond(high, low, type);
    const bool admits_nulls = has_nulls || !is_constant;
    if (lower) {
        id = add_fence(id, feature, {Branch::Kind::UpTo, {*lower}, {}}, false, admits_nulls);
    }
    return upper ? add_fence(id, feature, {Branch::Kind::UpTo, {*upper}, {}}, true, admits_nulls)
                 : id;
}

// If every category of the sample comes often, few rows can have another.
NodeId Fences::fence_categories(NodeId id, std::uint32_t feature) {
    const Code unknown = data_.schema.domains[feature].levels;
    std::map<Code, std::size_t> counts;
    for (const Row row : rows_) {
        ++counts[std::min(data_.columns[feature][row], unknown)];
    }
    const bool has_nulls = counts.erase(unknown) > 0;
    Branch known{Branch::Kind::Among, {}, {}};
    for (const auto& [code, count] : counts) {
        if (count < 3) {
            return id;
        }
        known.categories.push_back(code);
    }
    return add_fence(id, feature, known, true, has_nulls);
}

// Returns the child that is inside the fence.
NodeId Fences::add_fence(NodeId id, std::uint32_t feature, const Branch& first,
                         bool is_first_inside, bool admits_nulls) {
    if (is_first_inside) {
        open_fences_.push_back(id);
    } else {
        tree_.nodes[id].unknown_child = static_cast<NodeId>(tree_.nodes.size());
        add_isolation_node(tree_, id, first, 0, 1);
    }
    const NodeId inside =
        add_isolation_node(tree_, id, is_first_inside ? first : Branch{}, rows_.size(), 0);
    tree_.nodes[id].feature = feature;
    if (admits_nulls) {
        tree_.nodes[id].unknown_child = inside;
    }
    return inside;
}

} // namespace dt
