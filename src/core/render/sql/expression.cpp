#include "core/predict/predictor.hpp"
#include "core/render/formats.hpp"
#include "core/render/sql/estimates.hpp"
#include "core/render/sql_text.hpp"

namespace dt {
namespace {

std::string rule_case(const Model& model, const SqlRouting& routing,
                      std::optional<std::uint32_t> label) {
    const auto answer = [&](const Rule& rule) {
        return label ? sql_float(std::min(1.0, rule.estimate(label)))
                     : sql_literal(model.target.classes[rule.label]);
    };
    std::string arms;
    for (const Rule& rule : std::span(model.rules).first(model.rules.size() - 1)) {
        arms += concat("\n  WHEN ", routing.meets(rule), " THEN ", answer(rule));
        check_result_size(arms.size());
    }
    const std::string otherwise = answer(model.rules.back());
    return arms.empty() ? otherwise : concat("CASE", arms, "\n  ELSE ", otherwise, " END");
}

std::string tree_case(const Model& model, Extent extent, const SqlRouting& routing,
                      std::optional<std::uint32_t> label) {
    const SqlEstimates estimates(model, extent, routing);
    if (model.is_regression() || label) {
        return label ? estimates.probability(*label) : estimates.number();
    }
    if (model.is_ensemble()) {
        return estimates.best_class();
    }
    const View view(model, extent);
    const std::string unblended = sql_tree_label(view, routing);
    return model.blends && view.shows_children(view.tree.nodes.front())
               ? concat("coalesce(", unblended, ",\n", estimates.best_class(), ")")
               : unblended;
}

// Plain SQL cannot raise an error, but a failing cast shows its text.
std::string refusing_unseen(const Predictor& predictor, std::span<const std::string> columns,
                            const std::string& answer) {
    std::string arms;
    for (const std::uint32_t tested : predictor.tested_features()) {
        const Feature& feature = predictor.model().features[tested];
        if (feature.has_categories()) {
            arms += concat("\n  WHEN ", sql_unseen_condition(feature, columns[tested]), " THEN ",
                           sql_literal(concat("a value of column ", columns[tested],
                                              " was not met in training")));
        }
    }
    return arms.empty()
               ? answer
               : concat("CASE WHEN CASE", arms, " END::integer IS NULL THEN ", answer, " END");
}

} // namespace

std::string sql_expression(const Predictor& predictor, std::span<const std::string> columns,
                           Extent extent, const std::optional<std::string>& class_name) {
    const Model& model = predictor.model();
    const SqlRouting routing(model, columns);
    std::optional<std::uint32_t> label;
    if (class_name) {
        label = predictor.label_named(*class_name);
    }
    std::string sql = shows_rules(model, extent) ? rule_case(model, routing, label)
                                                 : tree_case(model, extent, routing, label);
    sql += sql.ends_with('\'') ? "::text" : ""; // a lone literal would have no type
    return model.unseen == Unseen::Error ? refusing_unseen(predictor, columns, sql) : sql;
}

} // namespace dt
