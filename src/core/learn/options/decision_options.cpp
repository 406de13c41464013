#include "core/learn/options/decision_options.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace dt {
namespace {

std::uint32_t label_of(std::span<const std::string> classes, const std::string& name,
                       std::string_view option) {
    const auto found = std::lower_bound(classes.begin(), classes.end(), name);
    if (found == classes.end() || *found != name) {
        throw Error(Fault::InvalidArgument,
                    concat("option ", in_quotes(option), " names the class ", in_quotes(name),
                           ", which no training row has"),
                    concat(suggest(name, classes), " The classes are ", quoted_list(classes), "."));
    }
    return static_cast<std::uint32_t>(found - classes.begin());
}

} // namespace

Decision decision_for(const Options& options, std::span<const std::string> classes,
                      std::span<const ClassWeight> weights) {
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
        decision.class_weights[label_of(classes, name, "class_weight")] = weight;
    }
    // The maps are in the classes' own order.
    for (const auto& [actual_name, row] : options.costs) {
        const std::uint32_t actual = label_of(classes, actual_name, "costs");
        for (const auto& [predicted_name, cost] : row) {
            const std::uint32_t predicted = label_of(classes, predicted_name, "costs");
            if (actual != predicted) {
                decision.costs.push_back({actual, predicted, cost});
            } else if (cost != 0) {
                throw Error(Fault::InvalidArgument,
                            concat("option \"costs\" charges ", cost, " for predicting ",
                                   in_quotes(actual_name), " rightly"),
                            "A right prediction costs 0. List errors only.");
            }
        }
    }
    return decision;
}

} // namespace dt
