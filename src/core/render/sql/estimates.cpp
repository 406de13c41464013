#include "core/render/sql/estimates.hpp"

#include "core/base/interrupts.hpp"
#include "core/base/result_set.hpp"
#include "core/base/text.hpp"
#include "core/model/link.hpp"
#include "core/render/sql/sums.hpp"

namespace dt {
namespace {

// Rounding keeps the order of sums, so no row gets beyond the sum of the trees' extreme leaves.
bool has_narrow_margins(const Model& model) {
    const std::size_t count = model.is_boosted() ? model.base.size() : 0;
    // Sums in 32 bits round otherwise than this one.
    const double widest = model.has_single_precision() ? 0.99 * widest_margin : widest_margin;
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
                              farthest_leaf) > widest) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

SqlEstimates::SqlEstimates(const Model& model, Extent extent, const SqlDialect& dialect,
                           const SqlRouting& routing)
    : model_(model), extent_(extent), dialect_(dialect), routing_(routing),
      is_narrow_(has_narrow_margins(model)) {}

// This mirrors EnsembleRow::outputs, for one class or for the number.
std::string SqlEstimates::output(std::optional<std::uint32_t> label) const {
    if (!model_.is_ensemble()) {
        return sql_tree_estimate(View(model_, extent_), dialect_, routing_, label);
    }
    const bool is_boosted = model_.is_boosted();
    const std::size_t margin = model_.link == Link::Softmax ? label.value() : 0;
    const std::size_t count = is_boosted ? model_.base.size() : 1;
    const std::string sum =
        sql_sum(dialect_, is_boosted ? dialect_.term(model_.base[margin]) : "",
                model_.trees.size() / count, [&](std::size_t round) {
                    return sql_tree_estimate(View(model_, model_.trees[round * count + margin]),
                                             dialect_, routing_, is_boosted ? std::nullopt : label);
                });
    return is_boosted ? dialect_.margin(sum) : concat("((", sum, ") / ", model_.trees.size(), ")");
}

std::string SqlEstimates::number() const {
    return model_.link == Link::Log ? dialect_.odds(output({}), is_narrow_) : output({});
}

std::string SqlEstimates::probability(std::uint32_t label) const {
    if (model_.link == Link::Logistic) {
        return concat("(1 / (1 + ",
                      dialect_.odds((label == 1 ? "-" : "") + output(label), is_narrow_), "))");
    }
    return model_.link == Link::Softmax ? softmax_share(label)
                                        : dialect_.probability(output(label));
}

// This mirrors softmax in link.hpp.
std::string SqlEstimates::softmax_share(std::uint32_t label) const {
    std::vector<std::string> margins;
    std::size_t bytes = 0;
    for (std::uint32_t margin = 0; margin < model_.base.size(); ++margin) {
        check_result_size(bytes += margins.emplace_back(output(margin)).size());
    }
    const auto odds = [&](std::size_t margin) { return dialect_.odds(margins[margin], true); };
    return is_narrow_ ? sql_share(dialect_, label, margins.size(), odds)
                      : dialect_.wide_softmax(margins, label);
}

// This mirrors Decision::choose, or EnsembleRow::highest_margin.
std::string SqlEstimates::score(std::uint32_t label) const {
    const Decision& decision = model_.decision;
    if (model_.chooses_by_margin()) {
        const std::string bias = dialect_.number(margin_bias(decision, label));
        return model_.link == Link::Logistic && label == 0 ? bias
                                                           : concat(output(label), " + ", bias);
    }
    std::vector<Decision::Cost> costs;
    std::ranges::copy_if(decision.costs, std::back_inserter(costs),
                         [&](const Decision::Cost& cost) { return cost.predicted == label; });
    // The handicap outweighs the rounding that blocks may change.
    return sql_sum(dialect_,
                   concat(probability(label),
                          decision.is_plain() ? "" : " * " + dialect_.number(decision.worth(label)),
                          label == 0 ? "" : " - " + dialect_.number(label * decision.handicap())),
                   costs.size(), [&](std::size_t i) {
                       return concat(probability(costs[i].actual), " * ",
                                     dialect_.number(decision.saving(costs[i])));
                   });
}

std::string SqlEstimates::best_class() const {
    const std::optional<Decision::Cutoff>& cutoff = model_.decision.cutoff;
    const bool is_only_other = cutoff && model_.target.classes.size() == 2;
    std::vector<std::string> names;
    std::vector<std::string> scores;
    std::size_t bytes = 0;
    for (std::uint32_t label = 0; label < model_.target.classes.size(); ++label) {
        if (!cutoff || label != cutoff->label) {
            names.push_back(dialect_.text(model_.target.classes[label]));
            check_result_size(bytes +=
                              scores.emplace_back(is_only_other ? "" : score(label)).size());
        }
    }
    const std::string best = is_only_other ? names.front() : dialect_.best(names, scores);
    return cutoff ? concat("CASE WHEN ", probability(cutoff->label),
                           " >= ", dialect_.number(cutoff->least()), "\nTHEN ",
                           dialect_.text(model_.target.classes[cutoff->label]), "\nELSE ", best,
                           " END")
                  : best;
}

} // namespace dt
