#include "core/predict/predictor.hpp"
#include "core/render/formats.hpp"
#include "core/render/sql/tree_case.hpp"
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

std::string probability(const View& view, const SqlRouting& routing, std::uint32_t label) {
    return concat("least(1, ", sql_tree_estimate(view, routing, label), ")");
}

// Decision::choose. An expression cannot name a value to use it twice, so each score is paired
// with its class's number, and the pairs are compared as arrays.
std::string best_class(const View& view, const SqlRouting& routing) {
    const Decision& decision = view.model.decision;
    std::vector<std::string> names;
    std::vector<std::string> pairs;
    std::size_t bytes = 0;
    for (std::uint32_t label = 0; label < view.model.target.classes.size(); ++label) {
        std::string score =
            concat(probability(view, routing, label),
                   decision.is_plain() ? "" : " * " + sql_float(decision.worth(label)),
                   label == 0 ? "" : " - " + sql_float(label * decision.handicap()));
        for (const Decision::Cost& cost : decision.costs) {
            if (cost.predicted == label) {
                score += concat(" +\n", probability(view, routing, cost.actual), " * ",
                                sql_float(decision.saving(cost)));
                check_result_size(bytes + score.size());
            }
        }
        check_result_size(bytes += score.size());
        names.push_back(sql_literal(view.model.target.classes[label]));
        pairs.push_back(concat("ARRAY[", score, ", -", label + 1, "]"));
    }
    return concat("(ARRAY[", joined(names, ", "), "])[-(greatest(\n", joined(pairs, ",\n"),
                  "))[2]]");
}

std::string tree_case(const View& view, const SqlRouting& routing,
                      std::optional<std::uint32_t> label) {
    if (view.model.is_regression()) {
        return sql_tree_estimate(view, routing, std::nullopt);
    }
    if (label) {
        return probability(view, routing, *label);
    }
    const std::string unblended = sql_tree_label(view, routing);
    return view.model.blends && view.shows_children(view.tree.nodes.front())
               ? concat("coalesce(", unblended, ",\n", best_class(view, routing), ")")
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
                                                 : tree_case(View(model, extent), routing, label);
    sql += sql.ends_with('\'') ? "::text" : ""; // a lone literal would have no type
    return model.refuses_unseen ? refusing_unseen(predictor, columns, sql) : sql;
}

} // namespace dt
