#include "core/options/decision_options.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace dt {
namespace {

std::uint32_t label_of(const Target& target, const std::string& name, std::string_view option) {
    const std::vector<std::string>& classes = target.classes;
    const std::optional<std::uint32_t> label = target.label_named(name);
    if (!label) {
        throw Error(Fault::InvalidArgument,
                    concat("option ", in_quotes(option), " names the class ", in_quotes(name),
                           ", which no training row has"),
                    concat(suggest(name, classes), " The classes are ", quoted_list(classes), "."));
    }
    return *label;
}

} // namespace

std::uint32_t positive_class(const Options& options, const Target& target) {
    if (!options.positive) {
        return target.positive;
    }
    const std::uint32_t label = label_of(target, *options.positive, "positive");
    if (target.classes.size() > 2) {
        throw Error(Fault::InvalidArgument,
                    concat("option \"positive\" needs two classes, but the target has ",
                           target.classes.size()),
                    "Leave it out, or predict one class against the others.");
    }
    return target.classes.size() == 2 ? label : target.positive;
}

Decision decision_for(const Options& options, const Target& target,
                      std::span<const ClassWeight> weights) {
    const std::vector<std::string>& classes = target.classes;
    Decision decision;
    if (!options.balances_classes && options.class_weights.empty() && options.costs.empty()) {
        return decision;
    }
    decision.class_weights.assign(classes.size(), 1);
    if (options.balances_classes) {
        double total = 0;
        for (const ClassWeight& part : weights) {
            total += part.weight;
        }
        for (const ClassWeight& part : weights) {
            decision.class_weights[part.label] =
                total / static_cast<double>(classes.size()) / part.weight;
        }
    }
    for (const auto& [name, weight] : options.class_weights) {
        decision.class_weights[label_of(target, name, "class_weight")] = weight;
    }
    std::map<std::pair<std::uint32_t, std::uint32_t>, double> costs;
    for (const auto& [actual_name, row] : options.costs) {
        const std::uint32_t actual = label_of(target, actual_name, "costs");
        for (const auto& [predicted_name, cost] : row) {
            const std::uint32_t predicted = label_of(target, predicted_name, "costs");
            if (actual != predicted) {
                costs[{actual, predicted}] = cost;
            } else if (cost != 0) {
                throw Error(Fault::InvalidArgument,
                            concat("option \"costs\" charges ", cost, " for predicting ",
                                   in_quotes(actual_name), " rightly"),
                            "A right prediction costs 0. List errors only.");
            }
        }
    }
    const auto free_errors = static_cast<std::size_t>(
        std::ranges::count_if(costs, [](const auto& cost) { return cost.second == 0; }));
    if (free_errors > 0 && free_errors == classes.size() * (classes.size() - 1)) {
        throw Error(Fault::InvalidArgument, "option \"costs\" makes every error free",
                    "Give some error a cost above 0.");
    }
    for (const auto& [error, cost] : costs) {
        decision.costs.push_back({error.first, error.second, cost});
    }
    return decision;
}

} // namespace dt
