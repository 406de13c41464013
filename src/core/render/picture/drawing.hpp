// Chooses how much of a model to show, and which way its tree grows.
#pragma once

#include "core/render/picture/diagram.hpp"
#include "core/render/picture/layout.hpp"

namespace dt::picture {

// Without a max_depth, the cards are to fit in this many pixels.
constexpr int page_width = 1200;
constexpr int page_height = 1400;

struct Drawing {
    Diagram diagram;
    Layout layout;
};

// No page holds more levels than this.
constexpr std::int64_t most_levels = 40;

// Without a max_depth, the tree is cut where it fills the page, or at `deepest`. A rule set's
// depth is the number of rules tried.
Drawing drawing_of(const Model& model, Extent extent, const Presentation& presentation = {},
                   std::int64_t deepest = most_levels);

} // namespace dt::picture
