#include "core/base/interrupts.hpp"
#include "core/base/json.hpp"
#include "core/render/formats.hpp"
#include "core/render/phrases.hpp"

namespace dt {
namespace {

std::optional<std::string> distribution_json(const Model& model, const Outcome& outcome) {
    JsonObject distribution;
    for (const ClassWeight& part : outcome.classes) {
        distribution.add(model.target.classes[part.label], number_text(part.weight));
    }
    return only_if(!model.holds_numbers() && model.has_weights(), distribution.text());
}

} // namespace

ResultSet list_nodes(const Model& model) {
    const bool has_weights = model.has_weights();
    ResultSet rows;
    for (std::size_t index = 0; index < model.trees.size(); ++index) {
        const Tree& tree = model.trees[index];
        for (NodeId id = 0; id < tree.nodes.size(); ++id) {
            check_interrupts();
            const Node& node = tree.nodes[id];
            const Verdict verdict = verdict_of(model, node);
            rows.add_row(index, id, only_if(id > 0, node.parent), node.depth,
                         id > 0 ? std::optional(condition_phrase(model, tree, id)) : std::nullopt,
                         node.is_leaf(), only_if(has_weights || node.is_leaf(), verdict.prediction),
                         only_if(has_weights, node.weight),
                         only_if(has_weights && model.has_errors, verdict.errors),
                         distribution_json(model, node),
                         node.is_leaf() ? std::nullopt
                                        : std::optional(model.features[node.feature].name),
                         only_if(has_weights && !node.is_leaf(), node.gain));
        }
    }
    for (std::size_t number = 0; number < model.rules.size(); ++number) {
        const Rule& rule = model.rules[number];
        const Verdict verdict = verdict_of(model, rule);
        rows.add_row(0, number, std::nullopt, rule.conditions.size(),
                     only_if(!rule.conditions.empty(), conditions_phrase(model, rule.conditions)),
                     true, verdict.prediction, rule.weight, verdict.errors,
                     distribution_json(model, rule), std::nullopt, std::nullopt);
    }
    return rows;
}

} // namespace dt
