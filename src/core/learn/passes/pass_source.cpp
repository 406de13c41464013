#include "core/learn/passes/pass_source.hpp"

#include <map>
#include <numeric>

#include "core/learn/gradient_steps.hpp"
#include "core/learn/passes/row_format.hpp"

namespace dt {
namespace {

BranchId heaviest_of(std::span<const Amount> weights) {
    return static_cast<BranchId>(std::ranges::max_element(weights) - weights.begin());
}

} // namespace

PassSource::PassSource(Counting counting, const Policy& policy, Workers& workers)
    : policy_(policy), stock_(std::move(counting), policy, workers) {}

void PassSource::follow(const GrownTree& tree) {
    tree_ = &tree;
    map_ = std::make_unique<TreeMap>(tree);
}

Totals PassSource::start() {
    std::array<Brood, 1> root{{{{0}, schema().rows}}};
    stock_.budget().assign(root, true);
    std::array<Totals, 1> totals{stock_.fetch(*map_, root).at(0).totals};
    if (policy_.newton) {
        set_steps(totals, widest_steps(schema()), 0, *policy_.newton);
    }
    return std::move(totals.front());
}

void PassSource::count(NodeId node, std::span<const FeatureId> features, std::size_t worker,
                       const Visit& visit) {
    if (holds_rows(node)) {
        stock_.rows().count(node, features, worker, visit);
        return;
    }
    stock_.visit_tables(node, features, [&](std::size_t position, Cells table) {
        require_unchanged(sums_of(table) == at(node).totals.sums);
        visit(position, table);
    });
}

void PassSource::count_branches(NodeId node, const Test& test, std::span<const FeatureId> features,
                                std::size_t worker, const Visit& visit) {
    if (holds_rows(node)) {
        stock_.rows().count_branches(node, test, features, worker, visit);
    } else {
        stock_.visit_branch_tables(node, features, visit);
    }
}

void PassSource::forget(NodeId node) {
    stock_.forget(node);
    by_branch_.erase(node);
    map_->decided.erase(node);
}

// A node in memory may need a pass later: to be divided, or to share out its rows again.
void PassSource::expect(std::span<const Division> divisions) {
    for (const Division& division : divisions) {
        const Test& test = *division.test;
        if (holds_rows(division.node) && missing_ != Missing::Fractional &&
            !policy_.options.max_leaves) {
            continue;
        }
        count(division.node, std::array{test.feature}, 0, [&](std::size_t, Cells table) {
            const Table& by_branch = by_branch_[division.node] = table_by_branch(table, test);
            Buffer<Amount>& decided = map_->decided[division.node] =
                Buffer<Amount>(test.branches, 0);
            for (const Cell& cell : known_cells(by_branch)) {
                decided[cell.value] += stock_.statistic().is_weight(cell.slot) ? cell.amount : 0;
            }
        });
    }
    if (missing_ == Missing::Surrogate) {
        stock_.fetch_branch_tables(*map_, *tree_, divisions);
    }
}

// Before they are counted, the cases of shared rows are a guess.
Brood PassSource::children_of(NodeId parent) const {
    const GrownNode& node = at(parent);
    Brood brood{
        {node.children.begin(), node.children.end()}, node.totals.cases, map_->depth(parent) + 1};
    const Buffer<Amount> weights = map_->branch_weights(parent);
    if (missing_ == Missing::Fractional) {
        const Amount open =
            node.totals.weight - std::accumulate(weights.begin(), weights.end(), Amount{0});
        const std::size_t copies = std::min<std::size_t>(weights.size(), most_parts_of_a_row) - 1;
        brood.cases +=
            static_cast<std::uint64_t>(Int128{brood.cases} * copies * open / node.totals.weight);
    }
    if (stock_.has_tables(parent) && weights.size() <= most_subtracted &&
        missing_ != Missing::Drop) {
        brood.subtracted = node.children[heaviest_of(weights)];
    }
    return brood;
}

void PassSource::fetch(std::span<const NodeId> nodes) {
    stock_.make_room();
    const PassBudget room = stock_.budget();
    std::map<NodeId, std::vector<NodeId>> by_parent;
    for (const NodeId node : nodes) {
        by_parent[map_->parent(node)].push_back(node);
    }
    std::vector<Brood> broods;
    for (const auto& [parent, wanted] : by_parent) {
        if (Brood all = children_of(parent);
            std::ranges::count(wanted, all.subtracted) > 0 && room.share_for_tables(all) <= 1) {
            broods.push_back(std::move(all));
            continue;
        }
        for (const NodeId node : wanted) {
            broods.push_back({{node}, at(node).totals.cases, map_->depth(node)});
        }
    }
    room.assign(broods, true);
    std::erase_if(broods, [](const Brood& brood) { return brood.errand == Errand::Totals; });
    for (const auto& [node, found] : stock_.fetch(*map_, broods)) {
        require_unchanged(found.totals.sums == at(node).totals.sums);
    }
}

// Where each case is a whole row of weight 1 and the test decides all, its table has their totals.
bool PassSource::shows_children(NodeId parent) const {
    const Totals& totals = at(parent).totals;
    return !policy_.is_regression() && !stock_.has_weights() &&
           unknown_cells(by_branch_.at(parent)).empty() &&
           totals.weight == static_cast<Amount>(totals.cases) * schema().weights.one();
}

std::vector<Totals> PassSource::children_from_table(NodeId parent) const {
    std::vector<Totals> children(at(parent).test.branches);
    for (const Cell& cell : by_branch_.at(parent)) {
        Totals& child = children[cell.value];
        child.sums.push_back({0, cell.slot, cell.amount});
        child.weight += cell.amount;
        child.cases += cell.amount / schema().weights.one();
    }
    return children;
}

std::vector<Totals> PassSource::children_from_pass(NodeId parent, Found& found) const {
    const GrownNode& node = at(parent);
    std::vector<Totals> children;
    Sums passed_on;
    for (const NodeId child : node.children) {
        passed_on =
            add_tables(passed_on, children.emplace_back(std::move(found.at(child).totals)).sums);
    }
    require_unchanged(passed_on == (missing_ == Missing::Drop
                                        ? sums_of(known_cells(by_branch_.at(parent)))
                                        : node.totals.sums));
    if (policy_.newton) {
        set_steps(children, node.totals.bounds, policy_.directions[node.test.feature],
                  *policy_.newton);
    }
    return children;
}

// Undecided rows go to the heaviest branch, and only a pass shows how much surrogates add to each.
bool PassSource::mend_guess(NodeId parent, const Found& found) {
    Buffer<Amount>& decided = map_->decided.at(parent);
    const BranchId guess = heaviest_of(decided);
    const Amount undecided = found.at(at(parent).children.front()).undecided;
    for (BranchId branch = 0; branch < decided.size(); ++branch) {
        decided[branch] =
            found.at(at(parent).children[branch]).totals.weight - (branch == guess ? undecided : 0);
    }
    return undecided > 0 && heaviest_of(decided) != guess;
}

// Their totals, and as many of their tables or rows as fit.
PassSource::Found PassSource::fetch_children(std::span<const Division> divisions) {
    for (bool is_second_try = false;; is_second_try = true) {
        stock_.make_room();
        std::vector<Brood> broods;
        for (const Division& division : divisions) {
            broods.push_back(children_of(division.node));
        }
        const auto deepest = std::partition(broods.begin(), broods.end(), [&](const Brood& brood) {
            return brood.depth < policy_.options.max_depth;
        });
        stock_.budget().assign({broods.begin(), deepest}, false);
        Found found = stock_.fetch(*map_, broods);
        bool is_right = true;
        for (const Division& division : divisions) {
            if (missing_ == Missing::Surrogate && mend_guess(division.node, found)) {
                is_right = false;
                std::ranges::for_each(at(division.node).children,
                                      [&](NodeId child) { forget(child); });
            }
        }
        if (is_right) {
            return found;
        }
        require_unchanged(!is_second_try);
    }
}

std::vector<std::vector<Totals>> PassSource::divide(std::span<const Division> divisions) {
    for (const Division& division : divisions) {
        map_->note_children(division.node);
    }
    std::vector<std::vector<Totals>> totals;
    if (!divisions.empty() && holds_rows(divisions.front().node)) {
        totals = stock_.rows().divide(divisions);
        for (const Division& division : divisions) {
            std::ranges::for_each(at(division.node).children,
                                  [&](NodeId child) { stock_.note_rows(child); });
        }
    } else {
        const bool needs_pass = !std::ranges::all_of(
            divisions, [&](const Division& division) { return shows_children(division.node); });
        Found found = needs_pass ? fetch_children(divisions) : Found();
        for (const Division& division : divisions) {
            totals.push_back(needs_pass ? children_from_pass(division.node, found)
                                        : children_from_table(division.node));
        }
    }
    for (const Division& division : divisions) {
        const auto table = by_branch_.extract(division.node);
        if (missing_ != Missing::Fractional || unknown_cells(table.mapped()).empty()) {
            map_->decided.erase(division.node);
        }
    }
    return totals;
}

} // namespace dt
