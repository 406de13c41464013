#include <algorithm>
#include <memory>

#include "core/base/error.hpp"
#include "core/model/conditions.hpp"
#include "core/render/formats.hpp"
#include "core/render/phrases.hpp"
#include "core/render/sql/conditions.hpp"
#include "core/render/sql/postgresql_dialect.hpp"
#include "core/render/sql_text.hpp"

namespace dt {
namespace {

// What a path from the root leaves of one feature's values.
struct Restriction {
    std::uint32_t feature;
    std::optional<Condition> known;
    bool admits_unknown;
};

// Restrictions are shared, because a node's path differs from its parent's in one feature only.
using Path = std::vector<std::shared_ptr<const Restriction>>;

void extend(Path& path, Restriction added) {
    const auto same = std::ranges::find(path, added.feature, &Restriction::feature);
    if (same == path.end()) {
        path.push_back(std::make_shared<Restriction>(std::move(added)));
        return;
    }
    const Restriction& before = **same;
    added.admits_unknown = added.admits_unknown && before.admits_unknown;
    if (added.known && before.known) {
        intersect(*added.known, *before.known);
    } else {
        added.known.reset();
    }
    *same = std::make_shared<Restriction>(std::move(added));
}

std::string restriction_sql(const Restriction& restriction, const Feature& feature,
                            const PostgresqlDialect& dialect, const SqlConditions& conditions) {
    const std::string operand = sql_part(feature, dialect.column(restriction.feature));
    if (!restriction.known) {
        return restriction.admits_unknown ? operand + " IS NULL" : "false";
    }
    const std::string known = conditions.brief(
        dialect.plain_operand(restriction.feature, conditions.may_be_text()), *restriction.known);
    if (known.empty()) {
        return restriction.admits_unknown ? "true" : operand + " IS NOT NULL";
    }
    return restriction.admits_unknown ? concat("(", known, " OR ", operand, " IS NULL)") : known;
}

} // namespace

ResultSet list_rules(const Model& model, std::span<const std::string> columns) {
    if (model.is_ensemble()) {
        throw Error(Fault::WrongType, "the model is an ensemble, in which no single rule decides",
                    "Use nodes or explain, or export it as sql.");
    }
    ResultSet rows;
    const PostgresqlDialect dialect(model, columns);
    const SqlConditions conditions(model, dialect);
    const auto add = [&](std::size_t number, const Path& path, const auto& outcome) {
        const std::string condition = join_each(path, " AND ", [&](const auto& restriction) {
            return restriction_sql(*restriction, model.features[restriction->feature], dialect,
                                   conditions);
        });
        const Verdict verdict = verdict_of(model, outcome);
        rows.add_row(number, path.empty() ? "true" : condition, verdict.prediction,
                     only_if(model.has_weights(), outcome.weight),
                     only_if(model.has_weights() && !model.is_regression(),
                             (outcome.weight - verdict.errors) / outcome.weight));
    };

    for (std::size_t number = 0; number < model.rules.size(); ++number) {
        Path path;
        for (const Condition& condition : model.rules[number].conditions) {
            extend(path, {condition.feature, condition, false});
        }
        add(number, path, model.rules[number]);
    }
    for (const Tree& tree : model.trees) {
        std::vector<Path> paths(1); // for each depth on the way to the node
        for (NodeId id = 0; id < tree.nodes.size(); ++id) {
            const Node& node = tree.nodes[id];
            if (id > 0) {
                const Node& parent = tree.nodes[node.parent];
                paths.resize(node.depth);
                paths.push_back(paths.back());
                extend(paths.back(), {parent.feature, branch_condition(model, tree, id),
                                      parent.sends_unknown_to(id)});
            }
            if (node.is_leaf()) {
                add(id, paths.back(), node);
            }
        }
    }
    return rows;
}

} // namespace dt
