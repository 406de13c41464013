#include <set>

#include "core/base/text.hpp"
#include "core/predict/predictor.hpp"
#include "core/render/formats.hpp"
#include "core/render/sql/estimates.hpp"
#include "core/render/sql/native_calendars.hpp"
#include "core/render/sql/postgresql_dialect.hpp"
#include "core/render/sql/standard_dialect.hpp"

namespace dt {
namespace {

std::string rule_case(const Model& model, const SqlDialect& dialect, const SqlRouting& routing,
                      std::optional<std::uint32_t> label) {
    const auto answer = [&](const Rule& rule) {
        return label ? dialect.number(std::min(1.0, rule.estimate(label)))
                     : dialect.text(model.target.classes[rule.label]);
    };
    std::string arms;
    for (const Rule& rule : std::span(model.rules).first(model.rules.size() - 1)) {
        arms += concat("\n  WHEN ", routing.meets(rule), " THEN ", answer(rule));
        check_result_size(arms.size());
    }
    const std::string otherwise = answer(model.rules.back());
    return arms.empty() ? otherwise : concat("CASE", arms, "\n  ELSE ", otherwise, " END");
}

std::string tree_case(const Model& model, Extent extent, const SqlDialect& dialect,
                      const SqlRouting& routing, std::optional<std::uint32_t> label) {
    const SqlEstimates estimates(model, extent, dialect, routing);
    if (model.is_regression() || label) {
        return label ? estimates.probability(*label) : estimates.number();
    }
    if (model.is_ensemble()) {
        return estimates.best_class();
    }
    const View view(model, extent);
    const std::string unblended = sql_tree_label(view, dialect, routing);
    return model.blends && view.shows_children(view.tree.nodes.front())
               ? concat("coalesce(", unblended, ",\n", estimates.best_class(), ")")
               : unblended;
}

// The SQL says what is wrong with a row, or is NULL. It is empty if nothing can be.
std::string complaint_case(const Predictor& predictor, const SqlDialect& dialect,
                           const SqlConditions& conditions) {
    const Model& model = predictor.model();
    std::string arms;
    std::set<std::string> met; // The parts of a column share one guard.
    const auto add = [&](const SqlDialect::Guard& guard) {
        if (met.insert(guard.condition).second) {
            arms += concat("\n  WHEN ", guard.condition, " THEN ", dialect.text(guard.message));
        }
    };
    for (const std::uint32_t tested : predictor.tested_features()) {
        if (const auto guard = dialect.guard(tested, conditions.may_be_text())) {
            add(*guard);
        }
        if (model.unseen == Unseen::Error && model.features[tested].has_categories()) {
            add({conditions.unseen(tested),
                 concat("a value of column ", dialect.column(tested), " was not met in training")});
        }
    }
    return arms.empty() ? "" : concat("CASE", arms, " END");
}

std::string expression_in(const SqlDialect& dialect, const Predictor& predictor, Extent extent,
                          std::optional<std::uint32_t> label) {
    const Model& model = predictor.model();
    const SqlConditions conditions(model, dialect);
    const SqlRouting routing(model, dialect, conditions);
    const std::string answer = shows_rules(model, extent)
                                   ? rule_case(model, dialect, routing, label)
                                   : tree_case(model, extent, dialect, routing, label);
    return dialect.result(answer, complaint_case(predictor, dialect, conditions));
}

} // namespace

std::string sql_expression(const Predictor& predictor, std::span<const std::string> columns,
                           Extent extent, const std::optional<std::string>& class_name,
                           Dialect dialect) {
    const Model& model = predictor.model();
    std::optional<std::uint32_t> label;
    if (class_name) {
        label = predictor.label_named(*class_name);
    }
    switch (dialect) {
    case Dialect::Standard:
        return expression_in(StandardDialect(model), predictor, extent, label);
    case Dialect::Sqlite:
        return expression_in(SqliteDialect(model), predictor, extent, label);
    case Dialect::Duckdb:
        return expression_in(DuckdbDialect(model), predictor, extent, label);
    default:
        return expression_in(PostgresqlDialect(model, columns), predictor, extent, label);
    }
}

} // namespace dt
