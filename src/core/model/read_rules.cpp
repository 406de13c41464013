#include "core/base/limits.hpp"
#include "core/model/read_parts.hpp"

namespace dt {
namespace {

Condition read_condition(const ModelPart& part, const Model& model) {
    Condition condition;
    condition.feature = part["feature"].index(model.features.size());
    const Feature& feature = model.features[condition.feature];
    if (!feature.ordered) {
        read_categories(part["categories"], feature, condition.categories);
    }
    if (feature.ordered && part.has("above")) {
        condition.above = read_bound(part["above"], feature);
    }
    if (feature.ordered && part.has("up_to")) {
        condition.up_to = read_bound(part["up_to"], feature);
    }
    if (condition.categories.empty() && !condition.above && !condition.up_to) {
        part.refuse("has neither categories nor a bound");
    }
    return condition;
}

} // namespace

std::vector<Rule> read_rules(const ModelPart& part, const Model& model) {
    std::vector<Rule> rules(part.size(1, limits::nodes));
    for (std::size_t i = 0; i < rules.size(); ++i) {
        const ModelPart rule = part.at(i);
        const ModelPart conditions = rule["conditions"];
        const bool is_default = i + 1 == rules.size();
        const std::size_t count =
            conditions.size(is_default ? 0 : 1, is_default ? 0 : model.features.size());
        read_outcome(rule["weight"], rule["value"], model, rules[i]);
        rules[i].label = rule["class"].index(model.target.classes.size());
        for (std::size_t c = 0; c < count; ++c) {
            rules[i].conditions.push_back(read_condition(conditions.at(c), model));
        }
    }
    return rules;
}

} // namespace dt
