// What a picture says about itself: a heading, what is hidden, and the key to its colours.
#pragma once

#include <string>
#include <vector>

#include "core/render/picture/diagram.hpp"

namespace dt::picture {

// A swatch is an entry of the legend. It may lack a colour or a name.
struct Swatch {
    std::string colour;
    std::string name;
    std::string tooltip;
};

struct Caption {
    std::string heading;
    Lines remarks;
    std::vector<Swatch> legend; // the classes, or some steps of the mean
};

Caption caption_of(const Diagram& diagram);

} // namespace dt::picture
