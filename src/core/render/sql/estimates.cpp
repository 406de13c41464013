#include "core/render/sql/estimates.hpp"

#include "core/base/interrupts.hpp"
#include "core/base/result_set.hpp"
#include "core/model/link.hpp"
#include "core/render/sql_text.hpp"

namespace dt {
namespace {

// Adds the terms in the order of sum_in_blocks. `sum` is the starting value, or empty.
template <class Term>
std::string sql_sum(std::string sum, std::size_t count, Term term) {
    for (std::size_t first = 0; first < count; first += block_terms) {
        sum.append(sum.empty() ? "" : " +\n").append(first > 0 ? "(" : "");
        for (std::size_t i = first; i < std::min(count, first + block_terms); ++i) {
            sum.append(i > first ? " +\n" : "").append(term(i));
            check_result_size(sum.size());
        }
        sum.append(first > 0 ? ")" : "");
    }
    return sum;
}

std::string sql_odds(const std::string& margin) {
    return concat("exp(greatest(", -widest_margin, ", least(", widest_margin, ", ", margin, ")))");
}

// `shift` is SQL that is appended to each margin.
std::string sql_share_of_odds(const std::vector<std::string>& margins, std::uint32_t label,
                              const std::string& shift) {
    const auto odds = [&](std::size_t margin) { return sql_odds(margins[margin] + shift); };
    return concat("(", odds(label), " / (", sql_sum("", margins.size(), odds), "))");
}

// Rounding keeps the order of sums, so no row gets beyond the sum of the trees' extreme leaves.
bool has_narrow_margins(const Model& model) {
    const std::size_t count = model.base.size();
    for (std::size_t margin = 0; margin < count; ++margin) {
        for (const double sign : {-1.0, 1.0}) {
            const auto farthest_leaf = [&](std::size_t round) {
                double farthest = -HUGE_VAL;
                for (const Node& node : model.trees[round * count + margin].nodes) {
                    farthest = node.is_leaf() ? std::max(farthest, sign * node.value) : farthest;
                }
                return farthest;
            };
            check_interrupts();
            if (sum_in_blocks(sign * model.base[margin], model.trees.size() / count,
                              farthest_leaf) > widest_margin) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

// This mirrors EnsembleRow::outputs, for one class or for the number.
std::string SqlEstimates::output(std::optional<std::uint32_t> label) const {
    if (!model_.is_ensemble()) {
        return sql_tree_estimate(View(model_, extent_), routing_, label);
    }
    const bool is_boosted = model_.is_boosted();
    const std::size_t margin = model_.link == Link::Softmax ? label.value() : 0;
    const std::size_t count = is_boosted ? model_.base.size() : 1;
    const std::string sum =
        sql_sum(is_boosted ? sql_float(model_.base[margin]) : "", model_.trees.size() / count,
                [&](std::size_t round) {
                    return sql_tree_estimate(View(model_, model_.trees[round * count + margin]),
                                             routing_, is_boosted ? std::nullopt : label);
                });
    return is_boosted ? concat("(", sum, ")") : concat("((", sum, ") / ", model_.trees.size(), ")");
}

std::string SqlEstimates::number() const {
    return model_.link == Link::Log ? sql_odds(output({})) : output({});
}

std::string SqlEstimates::probability(std::uint32_t label) const {
    if (model_.link == Link::Logistic) {
        return concat("(1 / (1 + ", sql_odds((label == 1 ? "-" : "") + output(label)), "))");
    }
    return model_.link == Link::Softmax ? softmax_share(label)
                                        : concat("least(1, ", output(label), ")");
}

// This mirrors softmax in link.hpp.
std::string SqlEstimates::softmax_share(std::uint32_t label) const {
    std::vector<std::string> margins;
    std::size_t bytes = 0;
    for (std::uint32_t margin = 0; margin < model_.base.size(); ++margin) {
        check_result_size(bytes += margins.emplace_back(output(margin)).size());
    }
    if (has_narrow_margins(model_)) {
        return sql_share_of_odds(margins, label, "");
    }
    check_result_size(bytes * (margins.size() + 4));
    return concat(
        "CASE WHEN greatest(abs", joined(margins, ",\nabs"), ") <= ", widest_margin, "\nTHEN ",
        sql_share_of_odds(margins, label, ""), "\nELSE ",
        sql_share_of_odds(margins, label, concat(" - greatest(", joined(margins, ",\n"), ")")),
        " END");
}

// This mirrors Decision::choose, or EnsembleRow::highest_margin.
std::string SqlEstimates::score(std::uint32_t label) const {
    const Decision& decision = model_.decision;
    if (model_.chooses_by_margin()) {
        const std::string bias = sql_float(margin_bias(decision, label));
        return model_.link == Link::Logistic && label == 0 ? bias
                                                           : concat(output(label), " + ", bias);
    }
    std::vector<Decision::Cost> costs;
    std::ranges::copy_if(decision.costs, std::back_inserter(costs),
                         [&](const Decision::Cost& cost) { return cost.predicted == label; });
    // The handicap outweighs the rounding that blocks may change.
    return sql_sum(concat(probability(label),
                          decision.is_plain() ? "" : " * " + sql_float(decision.worth(label)),
                          label == 0 ? "" : " - " + sql_float(label * decision.handicap())),
                   costs.size(), [&](std::size_t i) {
                       return concat(probability(costs[i].actual), " * ",
                                     sql_float(decision.saving(costs[i])));
                   });
}

// An expression cannot name a value to use it twice, so each score is paired with its class's
// number, and the pairs are compared as arrays.
std::string SqlEstimates::best_class() const {
    const std::optional<Decision::Cutoff>& cutoff = model_.decision.cutoff;
    std::vector<std::string> names;
    std::string pairs;
    for (std::uint32_t label = 0; label < model_.target.classes.size(); ++label) {
        if (!cutoff || label != cutoff->label) {
            names.push_back(sql_literal(model_.target.classes[label]));
            const bool is_only_other = cutoff && model_.target.classes.size() == 2;
            pairs += is_only_other ? ""
                                   : concat(pairs.empty() ? "" : ",", "\nARRAY[", score(label),
                                            ", -", names.size(), "]");
            check_result_size(pairs.size());
        }
    }
    const std::string best =
        pairs.empty() ? names.front()
                      : concat("(ARRAY[", joined(names, ", "), "])[-(greatest(", pairs, "))[2]]");
    return cutoff
               ? concat("CASE WHEN ", probability(cutoff->label),
                        " >= ", sql_float(cutoff->least()), "\nTHEN ",
                        sql_literal(model_.target.classes[cutoff->label]), "\nELSE ", best, " END")
               : best;
}

} // namespace dt
