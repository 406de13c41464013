#include <algorithm>

#include "core/render/phrases.hpp"
#include "core/render/picture/card_list.hpp"
#include "core/render/picture/labels.hpp"

namespace dt::picture {
namespace {

Card outcome_card(const Model& model, const Rule& rule, std::optional<std::uint32_t> featured) {
    featured = has_rows(rule) ? featured : std::nullopt;
    return {.title = {featured ? featured_label(model, rule, *featured)
                               : name_label(model.target.classes[rule.label])},
            .notes = featured ? featured_notes(model, rule, *featured, rule.label)
                              : Lines{support_label(rule, rule.label)},
            .tooltip = tooltip_text(outcome_phrase(model, rule, verdict_of(model, rule))),
            .outcome = &rule,
            .label = rule.label};
}

Card conditions_card(const Model& model, std::size_t number, const CategoryOrder& order) {
    const std::string conditions = conditions_phrase(model, model.rules[number].conditions);
    return {.kind = Card::Kind::Split,
            .title = rule_label(model, model.rules[number], order),
            .tooltip = tooltip_text(concat("rule ", number, "\n", conditions))};
}

Card later_rules_card(std::size_t count) {
    return {.kind = Card::Kind::Others,
            .title = {count_label(count, "rule", "rules") + " hidden"},
            .tooltip = "the rules that are tried later"};
}

} // namespace

Diagram rule_diagram(const Model& model, const Presentation& presentation, std::size_t most_rules) {
    const std::size_t conditional = model.rules.size() - 1;
    const std::size_t shown = std::min(most_rules, conditional);
    const std::size_t hidden = shown < conditional ? model.rules.size() - shown : 0;
    const CategoryOrder order(model);
    CardList list;
    std::size_t parent = 0;
    const auto add = [&](Card card, const std::string& answer) {
        if (!list.cards.empty()) {
            card.branch = {answer};
            card.condition = answer;
        }
        list.add(std::move(card), parent);
    };
    for (std::size_t number = 0; number < shown; ++number) {
        add(conditions_card(model, number, order), "no");
        parent = list.cards.size() - 1;
        add(outcome_card(model, model.rules[number], presentation.featured), "yes");
    }
    add(hidden > 0 ? later_rules_card(hidden)
                   : outcome_card(model, model.rules.back(), presentation.featured),
        "no");
    return {&model, std::move(list.cards), model.rules.size(), hidden, {}, presentation};
}

} // namespace dt::picture
