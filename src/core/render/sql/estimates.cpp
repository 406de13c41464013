#include "core/render/sql/estimates.hpp"

#include "core/base/sheet.hpp"
#include "core/model/link.hpp"
#include "core/render/sql_text.hpp"

namespace dt {
namespace {

void add_term(std::string& sum, const std::string& term) {
    sum.append(sum.empty() ? "" : " +\n").append(term);
    check_result_size(sum.size());
}

std::string sql_odds(const std::string& margin) {
    return concat("exp(greatest(", -widest_margin, ", least(", widest_margin, ", ", margin, ")))");
}

} // namespace

// As EnsembleRow::outputs, for a class or for the number.
std::string SqlEstimates::output(std::optional<std::uint32_t> label) const {
    if (!model_.is_ensemble()) {
        return sql_tree_estimate(View(model_, extent_), routing_, label);
    }
    const bool is_boosted = model_.is_boosted();
    const std::size_t margin = model_.combination == Combination::Softmax ? label.value() : 0;
    std::string sum = is_boosted ? sql_float(model_.base[margin]) : "";
    for (std::size_t i = margin; i < model_.trees.size();
         i += is_boosted ? model_.base.size() : 1) {
        add_term(sum, sql_tree_estimate(View(model_, model_.trees[i]), routing_,
                                        is_boosted ? std::nullopt : label));
    }
    return is_boosted ? concat("(", sum, ")") : concat("((", sum, ") / ", model_.trees.size(), ")");
}

std::string SqlEstimates::probability(std::uint32_t label) const {
    if (model_.combination == Combination::Logistic) {
        return concat("(1 / (1 + ", sql_odds((label == 1 ? "-" : "") + output(label)), "))");
    }
    if (model_.combination != Combination::Softmax) {
        return concat("least(1, ", output(label), ")");
    }
    std::string total;
    for (std::uint32_t other = 0; other < model_.base.size(); ++other) {
        add_term(total, sql_odds(output(other)));
    }
    return concat("(", sql_odds(output(label)), " / (", total, "))");
}

// As Decision::choose, or EnsembleRow::highest_margin.
std::string SqlEstimates::score(std::uint32_t label) const {
    const Decision& decision = model_.decision;
    if (model_.is_boosted() && decision.costs.empty()) {
        const std::string bias = sql_float(margin_bias(decision, label));
        return model_.combination == Combination::Logistic && label == 0
                   ? bias
                   : concat(output(label), " + ", bias);
    }
    std::string sum = concat(probability(label),
                             decision.is_plain() ? "" : " * " + sql_float(decision.worth(label)),
                             label == 0 ? "" : " - " + sql_float(label * decision.handicap()));
    for (const Decision::Cost& cost : decision.costs) {
        if (cost.predicted == label) {
            add_term(sum,
                     concat(probability(cost.actual), " * ", sql_float(decision.saving(cost))));
        }
    }
    return sum;
}

// An expression cannot name a value to use it twice, so each score is paired with its class's
// number, and the pairs are compared as arrays.
std::string SqlEstimates::best_class() const {
    std::vector<std::string> names;
    std::string pairs;
    for (std::uint32_t label = 0; label < model_.target.classes.size(); ++label) {
        names.push_back(sql_literal(model_.target.classes[label]));
        pairs += concat(label == 0 ? "" : ",", "\nARRAY[", score(label), ", -", label + 1, "]");
        check_result_size(pairs.size());
    }
    return concat("(ARRAY[", joined(names, ", "), "])[-(greatest(", pairs, "))[2]]");
}

} // namespace dt
