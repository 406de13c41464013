#include <algorithm>

#include "core/render/phrases.hpp"
#include "core/render/picture/card_list.hpp"
#include "core/render/picture/labels.hpp"

namespace dt::picture {
namespace {

Card outcome_card(const Model& model, const Rule& rule) {
    Card card;
    card.outcome = &rule;
    card.label = rule.label;
    card.title = {name_label(model.target.classes[rule.label])};
    card.notes = {support_label(rule, rule.label)};
    card.tooltip = tooltip_text(outcome_phrase(model, rule, verdict_of(model, rule)));
    return card;
}

Card conditions_card(const Model& model, std::size_t number) {
    Card card;
    card.kind = Card::Kind::Test;
    card.title = rule_label(model, model.rules[number]);
    card.tooltip =
        tooltip_text(concat("rule ", number, "\n", conditions_phrase(model, model.rules[number])));
    return card;
}

Card later_rules_card(std::size_t count) {
    Card card;
    card.kind = Card::Kind::Others;
    card.title = {count_label(count, "rule", "rules") + " hidden"};
    card.tooltip = "the rules that are tried later";
    return card;
}

} // namespace

Diagram rule_diagram(const Model& model, std::size_t most_rules) {
    const std::size_t tests = model.rules.size() - 1;
    const std::size_t shown = std::min(most_rules, tests);
    const std::size_t hidden = shown < tests ? model.rules.size() - shown : 0;
    CardList list;
    std::size_t last_test = 0;
    const auto add = [&](Card card, const std::string& answer) {
        if (!list.cards.empty()) {
            card.branch = {answer};
            card.condition = answer;
        }
        list.add(std::move(card), last_test);
    };
    for (std::size_t number = 0; number < shown; ++number) {
        add(conditions_card(model, number), "no");
        last_test = list.cards.size() - 1;
        add(outcome_card(model, model.rules[number]), "yes");
    }
    add(hidden > 0 ? later_rules_card(hidden) : outcome_card(model, model.rules.back()), "no");
    return {&model, std::move(list.cards), model.rules.size(), hidden, {}};
}

} // namespace dt::picture
