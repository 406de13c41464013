// The colours of a picture, as #RRGGBB.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/render/picture/diagram.hpp"

namespace dt::picture {

constexpr std::string_view ink = "#1F2933";
constexpr std::string_view soft_ink = "#4B5563";
constexpr std::string_view paper = "#FFFFFF";
constexpr std::string_view edge_colour = "#AEB7C2";
constexpr std::string_view label_colour = "#EBEEF2";

// Beyond this many classes, colours repeat.
constexpr std::size_t distinct_colours = 16;

std::string class_colour(std::uint32_t label);

// `position` is 0 for the lowest mean and 1 for the highest. Every shade is light enough for text.
std::string mean_colour(double position);

struct Paint {
    std::string fill;
    std::string border;
};
Paint paint_of(const Diagram& diagram, const Card& card);

// A card's bar: its classes' shares, or where its mean lies. The parts fill the width.
struct BarPart {
    std::string colour;
    int width;
};
std::vector<BarPart> bar_parts(const Diagram& diagram, const Outcome& outcome, int width);

} // namespace dt::picture
