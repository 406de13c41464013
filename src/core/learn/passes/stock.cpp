#include "core/learn/passes/stock.hpp"

#include "core/learn/passes/carried_rows.hpp"
#include "core/learn/passes/row_format.hpp"

namespace dt {
namespace {

// From places to values and slots.
Table spread_out(std::string_view packed, Code levels, Statistic statistic) {
    Table table = unpacked(packed);
    const auto slots = static_cast<Code>(statistic.slots);
    for (Cell& cell : table) {
        const Code code = cell.value / slots;
        cell = {code == levels ? unknown_value : code, cell.value % slots, cell.amount};
        require_sound(code <= levels);
        require_unchanged(cell.amount > 0 || !statistic.is_weight(cell.slot));
    }
    return table;
}

} // namespace

Stock::Stock(Counting counting, const Policy& policy, Workers& workers)
    : counting_(std::move(counting)), policy_(policy), workers_(workers),
      statistic_(policy.newton ? Statistic{Statistic::Kind::Moments, hessian_slot + 1}
                               : policy.statistic()) {}

PassBudget Stock::budget() const {
    return {policy_,
            statistic_,
            {counting_.processes, counting_.brings_rows ? carried_row_bytes(*counting_.shape) : 0,
             !has_weights() && !policy_.is_regression() &&
                 policy_.options.missing != Missing::Fractional}};
}

void Stock::make_room() {
    in_memory_.reset();
    rows_.reset();
    has_rows_.clear();
    std::size_t bytes = 0;
    for (const auto& [node, tables] : tables_) {
        bytes += tables.size();
    }
    if (bytes > memory::limit() / 6) {
        tables_.clear();
    }
}

void Stock::note_rows(NodeId node) {
    has_rows_.resize(std::max<std::size_t>(has_rows_.size(), node + 1));
    has_rows_[node] = true;
}

void Stock::forget(NodeId node) {
    if (has_rows(node)) {
        in_memory_->forget(node);
    }
    tables_.erase(node);
}

void Stock::unpack(const Bytes& tables, std::span<const FeatureId> features, Statistic statistic,
                   const TableSource::Visit& visit) const {
    std::vector<std::string_view> packed = each_packed(tables);
    packed.resize(policy_.features.size());
    for (std::size_t position = 0; position < features.size(); ++position) {
        workers_.checkpoint();
        const FeatureId feature = features[position];
        const auto place =
            std::ranges::lower_bound(policy_.features, feature) - policy_.features.begin();
        visit(position,
              spread_out(packed[place], policy_.schema.domains[feature].levels, statistic));
    }
}

Totals Stock::totals_of(const Findings& found) const {
    const std::vector<std::string_view> packed = each_packed(found.sums);
    Totals totals{packed.empty() ? Sums() : sums_of(spread_out(packed.front(), 0, statistic_)), 0,
                  found.cases};
    for (const Cell& sum : totals.sums) {
        totals.weight += statistic_.is_weight(sum.slot) ? sum.amount : 0;
    }
    if (policy_.is_regression() && !policy_.newton && totals.weight > 0) {
        TargetMoments moments(policy_.schema);
        moments.merge(found.moments);
        moments.complete(totals, policy_.schema);
    }
    return totals;
}

TreeMap::Route Stock::new_route(const TreeMap& map) const {
    return {map, {statistic_, policy_.options.missing, policy_.features, {}}};
}

Census Stock::take_census(const TreeMap::Route& route) const {
    Census census = counting_.take_census(route.itinerary);
    require_sound(census.size() == route.itinerary.stops.size());
    return census;
}

std::unordered_map<NodeId, Stock::Found> Stock::fetch(const TreeMap& map,
                                                      std::span<const Brood> broods) {
    TreeMap::Route route = new_route(map);
    for (const Brood& brood : broods) {
        for (const NodeId node : brood.nodes) {
            const bool is_subtracted = node == brood.subtracted && brood.errand == Errand::Tables;
            route.visit(node, is_subtracted ? Errand::Totals : brood.errand);
        }
    }
    Census census = take_census(route);
    prepare_for_rows(census);
    std::unordered_map<NodeId, Found> found;
    for (const Brood& brood : broods) {
        const NodeId parent = map.parent(brood.nodes.front());
        for (const NodeId node : brood.nodes) {
            found[node] = {totals_of(census[route.stop_of(node)]),
                           parent == no_node ? 0 : census[route.stop_of(parent)].undecided};
        }
        keep(brood, parent, route, census);
    }
    return found;
}

void Stock::prepare_for_rows(const Census& census) {
    const Chunk& shape = *counting_.shape;
    std::size_t rows = 0;
    for (const Findings& found : census) {
        rows += found.rows.size() / carried_row_bytes(shape);
    }
    if (rows > 0) {
        rows_ = std::make_unique<Chunk>(shape.data().schema, shape.has_weights(), rows);
        in_memory_ = std::make_unique<MemorySource>(rows_->data(), Cases(), statistic_,
                                                    policy_.options.missing, workers_);
    }
}

void Stock::keep(const Brood& brood, NodeId parent, const TreeMap::Route& route, Census& census) {
    const bool subtracts = brood.errand == Errand::Tables && brood.subtracted != no_node;
    Bytes rest = subtracts ? std::move(tables_.at(parent)) : Bytes();
    for (const NodeId node : brood.nodes) {
        workers_.checkpoint();
        Findings found = std::move(census[route.stop_of(node)]);
        if (brood.errand == Errand::Rows && !found.rows.empty()) {
            in_memory_->put(node, unload_rows(found.rows, *rows_));
            note_rows(node);
        } else if (brood.errand != Errand::Totals && !(subtracts && node == brood.subtracted)) {
            rest = subtracts ? subtract_packed(rest, found.tables) : Bytes();
            tables_[node] = std::move(found.tables);
        }
    }
    if (subtracts) {
        tables_[brood.subtracted] = std::move(rest);
    }
    if (brood.errand != Errand::Totals) {
        tables_.erase(parent);
    }
}

void Stock::fetch_branch_tables(const TreeMap& map, const GrownTree& tree,
                                std::span<const TableSource::Division> divisions) {
    branch_tables_.clear();
    for (auto next = divisions.begin(); next != divisions.end();) {
        const PassBudget room = budget();
        TreeMap::Route route = new_route(map);
        std::vector<NodeId> nodes;
        for (double taken = 0; next != divisions.end() && taken < 1; ++next) {
            if (!has_rows(next->node)) {
                taken += room.share_for_tables({{next->node}, tree[next->node].totals.cases});
                route.visit(next->node, Errand::BranchTables, next->test);
                nodes.push_back(next->node);
            }
        }
        Census census = nodes.empty() ? Census() : take_census(route);
        for (const NodeId node : nodes) {
            Findings& found = census[route.stop_of(node)];
            require_unchanged(totals_of(found).sums == tree[node].totals.sums);
            branch_tables_[node] = std::move(found.tables);
        }
    }
}

} // namespace dt
