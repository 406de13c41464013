#include "core/learners/rules/rule_learner.hpp"

#include <map>
#include <numeric>

#include "core/grow/class_stats.hpp"
#include "core/learners/rules/drafts.hpp"
#include "core/model/conditions.hpp"

namespace dt {
namespace {

RuleData weigh_rows(const Dataset& data, const Policy& policy) {
    const Schema& schema = data.schema;
    RuleData rules{data, policy, Buffer<Amount>(schema.rows),
                   std::vector<Amount>(schema.target.classes.size())};
    for (Row row = 0; row < schema.rows; ++row) {
        const double weight = data.weights.empty() ? 1 : schema.weights.real(data.weights[row]);
        rules.weights[row] = schema.weights.amount(weight * policy.factor(data.labels[row]));
        rules.class_weights[data.labels[row]] += rules.weights[row];
        rules.total_weight += rules.weights[row];
    }
    return rules;
}

// A draft for each leaf that weighs at least 1. Adds their conditions to `rules`.
std::vector<Draft> leaf_paths(const Model& model, const Tree& tree, RuleData& rules) {
    std::map<Condition, std::uint32_t> ids;
    std::vector<std::uint32_t> path;
    std::vector<Draft> drafts;
    for (NodeId id = 1; id < tree.nodes.size(); ++id) {
        const Node& node = tree.nodes[id];
        if (node.weight < 1 - j48_tolerance) {
            continue;
        }
        const auto [entry, is_new] =
            ids.emplace(branch_condition(model, tree, id).value(), ids.size());
        if (is_new) {
            rules.conditions.push_back(entry->first);
        }
        path.resize(node.depth - 1);
        path.push_back(entry->second);
        if (node.is_leaf()) {
            drafts.push_back({path, static_cast<Label>(model.decision.choose(node.classes)), 0});
        }
    }
    return drafts;
}

RowSet rows_meeting(const Condition& condition, const Dataset& data) {
    const Domain& domain = data.schema.domains[condition.feature];
    std::vector<std::uint8_t> meets(domain.levels + 1);
    for (const std::uint32_t category : condition.categories) {
        meets[category] = 1;
    }
    for (Code code = 0; code < domain.lowest_keys.size(); ++code) {
        meets[code] = condition.admits({domain.lowest_keys[code]}) ? 1 : 0;
    }
    RowSet rows((data.schema.rows + 63) / 64, 0);
    const CodeColumn& codes = data.columns[condition.feature];
    for (Row row = 0; row < data.schema.rows; ++row) {
        rows[row / 64] |= std::uint64_t{meets[codes[row]]} << row % 64;
    }
    return rows;
}

// Removes duplicates and the rules that are no better than guessing; groups the rest by class.
void discard_useless(std::vector<Draft>& drafts, const RuleData& rules) {
    constexpr double highest_error_rate = 0.7;
    std::erase_if(drafts, [&](const Draft& draft) {
        const double guessing = 1 - (rules.real(rules.class_weights[draft.label]) + 1) /
                                        (rules.real(rules.total_weight) + 2);
        return draft.conditions.empty() || draft.error_rate >= guessing ||
               draft.error_rate > highest_error_rate;
    });
    for (Draft& draft : drafts) {
        std::sort(draft.conditions.begin(), draft.conditions.end());
    }
    const auto identity = [](const Draft& draft) {
        return std::tie(draft.label, draft.conditions);
    };
    std::ranges::sort(drafts, {}, identity);
    const auto are_same = [&](const Draft& a, const Draft& b) {
        return identity(a) == identity(b);
    };
    drafts.erase(std::unique(drafts.begin(), drafts.end(), are_same), drafts.end());
}

Rule stored_rule(const Draft& draft, std::span<const Row> rows, const RuleData& rules) {
    Rule rule;
    rule.label = draft.label;
    for (const std::uint32_t id : draft.conditions) {
        const Condition& condition = rules.conditions[id];
        const auto same =
            std::ranges::find(rule.conditions, condition.feature, &Condition::feature);
        if (same == rule.conditions.end()) {
            rule.conditions.push_back(condition);
        } else {
            intersect(*same, condition);
        }
    }
    static_cast<Outcome&>(rule) = class_stats(rules.data, rows).outcome(rules.data.schema);
    return rule;
}

} // namespace

std::vector<Rule> learn_rules(const Model& model, const Tree& tree, const Dataset& data,
                              const Policy& policy, Workers& workers) {
    RuleData rules = weigh_rows(data, policy);
    std::vector<Draft> drafts = leaf_paths(model, tree, rules);
    rules.rows_meeting.resize(rules.conditions.size());
    workers.run(rules.conditions.size(), [&](std::size_t i, std::size_t) {
        rules.rows_meeting[i] = rows_meeting(rules.conditions[i], data);
    });
    workers.run(drafts.size(),
                [&](std::size_t i, std::size_t) { simplify(drafts[i], rules, workers); });
    discard_useless(drafts, rules);
    drafts = order_rules(select_subsets(drafts, rules, workers), rules, workers);

    // A rule's counts are of all the rows that meet it; the default's, of those that meet no other.
    std::vector<Rule> stored;
    Buffer<Row> all(data.schema.rows);
    std::iota(all.begin(), all.end(), 0);
    std::vector<bool> is_covered(all.size());
    for (const Draft& draft : std::span(drafts).first(drafts.size() - 1)) {
        workers.checkpoint();
        const Buffer<Row> rows = rules.rows_covered(draft);
        stored.push_back(stored_rule(draft, rows, rules));
        for (const Row row : rows) {
            is_covered[row] = true;
        }
    }
    Buffer<Row> uncovered = all;
    std::erase_if(uncovered, [&](Row row) { return is_covered[row]; });
    stored.push_back(stored_rule(drafts.back(), uncovered.empty() ? all : uncovered, rules));
    return stored;
}

} // namespace dt
