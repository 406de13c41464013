// Where a diagram's cards, labels and edges go, in whole pixels.
#pragma once

#include <cstdint>
#include <vector>

#include "core/render/picture/diagram.hpp"

namespace dt::picture {

constexpr Font title_font{13, true, 17};
constexpr Font rule_font{12, false, 17};
constexpr Font note_font{11, false, 14};
constexpr Font branch_font{12, false, 15};

constexpr int card_padding = 5; // above and below
constexpr int card_margin = 8;  // left and right
constexpr int bar_height = 7;
constexpr int bar_room = bar_height + 5;
constexpr int label_padding = 2;

enum class Direction : std::uint8_t { Down, Right };

struct Box {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] int right() const { return x + width; }
    [[nodiscard]] int bottom() const { return y + height; }
    [[nodiscard]] int centre_x() const { return x + width / 2; }
    [[nodiscard]] int centre_y() const { return y + height / 2; }
};

// An edge runs straight from `start`, swings from one lane to the other between the two bends, and
// runs straight on to `end`. Lanes are measured across its direction, and the rest along it.
struct Edge {
    Direction direction = Direction::Down;
    double from_lane = 0;
    int to_lane = 0;
    int start = 0;
    int first_bend = 0;
    int second_bend = 0;
    int end = 0;
    double width = 0;
};

struct Place {
    Box card;
    Box label; // the first card has no label or edge
    Edge edge;
};

struct Layout {
    Direction direction = Direction::Down;
    int width = 0;
    int height = 0;
    std::vector<Place> places; // one for each card
};

Font title_font_of(const Card& card);
bool has_bar(const Card& card);

Layout tree_layout(const Diagram& diagram, Direction direction);

// Puts the rules' conditions in a column, each with its outcome beside it.
Layout rule_layout(const Diagram& diagram);

} // namespace dt::picture
