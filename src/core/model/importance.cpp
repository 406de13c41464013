#include "core/model/importance.hpp"

#include <cmath>
#include <numeric>
#include <utility>
#include "core/base/error.hpp"
#include "core/model/imported.hpp"

namespace dt {
namespace {

// A rule's gain is the information that it gives about the class of its rows, beside that of all
// rules together. Its conditions share that equally.
void add_rule_gains(const Model& model, std::vector<double>& gains) {
    std::vector<double> pooled(model.target.classes.size());
    double total = 0;
    for (const Rule& rule : model.rules) {
        total += rule.weight;
        for (const ClassWeight& part : rule.classes) {
            pooled[part.label] += part.weight;
        }
    }
    for (const Rule& rule : model.rules) {
        double bits = 0;
        for (const auto& [label, weight] : rule.classes) {
            bits += weight * (std::log2(weight) - std::log2(rule.weight) -
                              std::log2(pooled[label]) + std::log2(total));
        }
        for (const Condition& condition : rule.conditions) {
            gains[condition.feature] +=
                std::max(0.0, bits) / static_cast<double>(rule.conditions.size());
        }
    }
}

} // namespace

std::vector<double> gain_importance(const Model& model) {
    if (model.is_isolation()) {
        throw Error(Fault::WrongType,
                    "an isolation forest's splits are random, so they have no importance",
                    "Average the function contributions over the strangest rows.");
    }
    require_weights(model, "importance without a source");
    std::vector<double> gains(model.features.size());
    for (const Tree& tree : model.trees) {
        for (const Node& node : tree.nodes) {
            if (!node.is_leaf()) {
                gains[node.feature] += node.weight * std::max(0.0, node.gain);
            }
        }
    }
    add_rule_gains(model, gains);
    const std::vector<std::uint32_t> columns = whole_columns(model.features);
    for (std::size_t feature = 0; feature < gains.size(); ++feature) {
        const double gain = std::exchange(gains[feature], 0);
        gains[columns[feature]] += gain;
    }
    const double total = std::accumulate(gains.begin(), gains.end(), 0.0);
    for (double& gain : gains) {
        gain = total > 0 ? gain / total : 0;
    }
    return gains;
}

ResultSet list_importance(const Model& model, std::span<const double> importance) {
    std::vector<std::size_t> order(importance.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t i) { return model.features[i].part.has_value(); });
    const auto defined = [&](std::size_t i) {
        return only_if(!std::isnan(importance[i]), importance[i]);
    };
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return defined(a) > defined(b); });
    ResultSet rows;
    for (const std::size_t feature : order) {
        rows.add_row(model.features[feature].name, defined(feature));
    }
    return rows;
}

} // namespace dt
