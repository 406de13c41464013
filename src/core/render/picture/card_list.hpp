// Collects cards, and refuses a picture that could not be returned before they fill the memory.
#pragma once

#include "core/base/interrupts.hpp"
#include "core/base/result_set.hpp"
#include "core/render/picture/diagram.hpp"

namespace dt::picture {

class CardList {
public:
    void add(Card card, std::size_t parent) {
        constexpr std::size_t least_markup = 200;
        check_interrupts();
        bytes_ += least_markup + card.condition.size() + card.tooltip.size();
        check_result_size(bytes_);
        card.parent = parent;
        card.depth = cards.empty() ? 0 : cards[parent].depth + 1;
        cards.push_back(std::move(card));
    }

    std::vector<Card> cards;

private:
    std::size_t bytes_ = 0;
};

} // namespace dt::picture
