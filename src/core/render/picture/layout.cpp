#include "core/render/picture/layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/render/picture/tidy_tree.hpp"

namespace dt::picture {
namespace {

constexpr int narrowest_card = 76;
constexpr int label_margin = 4;
constexpr int label_to_card = 8;
constexpr int neighbour_gap = 10;
constexpr int shortest_swing = 30;
constexpr int longest_swing = 90;
constexpr double widest_edge = 22;
constexpr double thinnest_edge = 1;

double edge_width(double flow) {
    return std::max(thinnest_edge, flow * widest_edge);
}

// Sizes are even, so that a centre falls on a whole pixel.
Box sized(int width, int height) {
    return {0, 0, width + width % 2, height + height % 2};
}

std::vector<Place> sized_places(const Diagram& diagram) {
    const auto height_of = [](const Lines& lines, Font font) {
        return static_cast<int>(lines.size()) * font.line_height;
    };
    std::vector<Place> places;
    places.reserve(diagram.cards.size());
    for (const Card& card : diagram.cards) {
        const Font font = title_font_of(card);
        const int text = std::max(widest(card.title, font), widest(card.notes, note_font));
        Place& place = places.emplace_back();
        place.card = sized(std::max(narrowest_card, text + 2 * card_margin),
                           height_of(card.title, font) + height_of(card.notes, note_font) +
                               (has_bar(card) ? bar_room : 0) + 2 * card_padding);
        if (!card.branch.empty()) {
            place.label = sized(widest(card.branch, branch_font) + 2 * label_margin,
                                height_of(card.branch, branch_font) + 2 * label_padding);
        }
    }
    return places;
}

// A tree that grows to the right is laid out downwards, with its boxes mirrored on the diagonal.
void mirror(Layout& layout) {
    for (Place& place : layout.places) {
        for (Box* box : {&place.card, &place.label}) {
            *box = {box->y, box->x, box->height, box->width};
        }
    }
    std::swap(layout.width, layout.height);
}

void measure(Layout& layout) {
    for (const Place& place : layout.places) {
        layout.width = std::max({layout.width, place.card.right(), place.label.right()});
        layout.height = std::max(layout.height, place.card.bottom());
    }
}

void place_across(const std::vector<Card>& cards, std::vector<Place>& places) {
    std::vector<Slot> slots;
    for (std::size_t i = 0; i < cards.size(); ++i) {
        const int breadth = std::max(places[i].card.width, places[i].label.width) + neighbour_gap;
        slots.push_back({cards[i].parent, static_cast<double>(breadth)});
    }
    const std::vector<double> centres = tidy_centres(slots);
    for (std::size_t i = 0; i < cards.size(); ++i) {
        const int centre = static_cast<int>(std::lround(centres[i])) - neighbour_gap / 2;
        places[i].card.x = centre - places[i].card.width / 2;
        places[i].label.x = centre - places[i].label.width / 2;
    }
}

// Each level is three bands: where edges swing, then labels, then cards. So an edge meets no label
// or card but its own.
void place_along(const std::vector<Card>& cards, std::vector<Place>& places, Direction direction) {
    struct Level {
        int swing = shortest_swing;
        int labels = 0;
        int cards = 0;
        int start = 0;
    };
    std::vector<Level> levels(cards.back().depth + 1);
    for (std::size_t i = 0; i < cards.size(); ++i) {
        Level& level = levels[cards[i].depth];
        const int sideways =
            std::abs(places[i].card.centre_x() - places[cards[i].parent].card.centre_x());
        const int swing = 18 + sideways / 8 + static_cast<int>(edge_width(cards[i].flow));
        level.swing = std::max(level.swing, std::min(swing, longest_swing));
        level.labels = std::max(level.labels, places[i].label.height + label_to_card);
        level.cards = std::max(level.cards, places[i].card.height);
    }
    levels[0].swing = levels[0].labels = 0;
    for (std::size_t depth = 1; depth < levels.size(); ++depth) {
        const Level& above = levels[depth - 1];
        levels[depth].start = above.start + above.swing + above.labels + above.cards;
    }
    for (std::size_t i = 1; i < cards.size(); ++i) {
        const Level& level = levels[cards[i].depth];
        Place& place = places[i];
        place.card.y = level.start + level.swing + level.labels;
        if (direction == Direction::Right) { // a column of equal cards, whose bars compare
            place.card.height = level.cards;
        }
        place.label.y = place.card.y - label_to_card - place.label.height;
        place.edge.start = places[cards[i].parent].card.bottom();
        place.edge.first_bend = level.start;
        place.edge.second_bend = level.start + level.swing;
        place.edge.end = place.card.y;
    }
}

// Edges leave a split side by side, so that together they are as wide as the one that enters it.
void place_lanes(const std::vector<Card>& cards, Layout& layout) {
    double taken = 0;
    for (std::size_t i = 1; i < cards.size(); ++i) {
        const std::size_t parent = cards[i].parent;
        taken = parent == cards[i - 1].parent ? taken : 0;
        const double offset = taken + (cards[i].flow - cards[parent].flow) / 2;
        taken += cards[i].flow;
        Edge& edge = layout.places[i].edge;
        edge.direction = layout.direction;
        edge.from_lane =
            layout.places[parent].card.centre_x() + std::clamp(offset, -0.5, 0.5) * widest_edge;
        edge.to_lane = layout.places[i].card.centre_x();
        edge.width = edge_width(cards[i].flow);
    }
}

// Centres the label on a straight edge.
void connect(Place& place, Direction direction, int lane, int start, int end) {
    constexpr double width = 2;
    place.edge = {direction, static_cast<double>(lane), lane, start, start, start, end, width};
    const int middle = (start + end) / 2;
    place.label.x = (direction == Direction::Down ? lane : middle) - place.label.width / 2;
    place.label.y = (direction == Direction::Down ? middle : lane) - place.label.height / 2;
}

} // namespace

Font title_font_of(const Card& card) {
    const bool is_rule = card.kind == Card::Kind::Split && card.outcome == nullptr;
    return is_rule ? rule_font : title_font;
}

bool has_bar(const Card& card) {
    return card.outcome != nullptr && card.kind != Card::Kind::Empty;
}

Layout tree_layout(const Diagram& diagram, Direction direction) {
    Layout layout{direction, 0, 0, sized_places(diagram)};
    if (direction == Direction::Right) {
        mirror(layout);
    }
    place_across(diagram.cards, layout.places);
    place_along(diagram.cards, layout.places, direction);
    place_lanes(diagram.cards, layout);
    measure(layout);
    if (direction == Direction::Right) {
        mirror(layout);
    }
    return layout;
}

Layout rule_layout(const Diagram& diagram) {
    constexpr int column_gap = 64;
    constexpr int row_gap = 34;
    constexpr int lane = narrowest_card / 2;
    Layout layout{Direction::Down, 0, 0, sized_places(diagram)};
    std::vector<Place>& places = layout.places;

    // Cards alternate between the two columns, and the last stands alone in the first.
    std::array<int, 2> widths{};
    for (std::size_t i = 0; i < places.size(); ++i) {
        widths.at(i % 2) = std::max(widths.at(i % 2), places[i].card.width);
    }
    int top = 0;
    for (std::size_t i = 0; i < places.size(); i += 2) {
        Box& conditions = places[i].card;
        conditions.y = top;
        if (i + 1 < places.size()) {
            Box& outcome = places[i + 1].card;
            conditions.width = widths[0];
            conditions.height = std::max(conditions.height, outcome.height);
            outcome = {conditions.right() + column_gap, conditions.centre_y() - outcome.height / 2,
                       widths[1], outcome.height};
            connect(places[i + 1], Direction::Right, conditions.centre_y(), conditions.right(),
                    outcome.x);
        }
        if (i > 0) {
            connect(places[i], Direction::Down, lane, top - row_gap, top);
        }
        top = conditions.bottom() + row_gap;
    }
    measure(layout);
    return layout;
}

} // namespace dt::picture
