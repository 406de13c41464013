// SVG elements. They are styled by attributes and have no ids, so that any program can draw them
// and a page can hold several pictures.
#pragma once

#include <string>
#include <string_view>

#include "core/base/text.hpp"
#include "core/render/picture/layout.hpp"

namespace dt::picture {

// ` name="value"`; the value is not escaped.
template <class Value>
std::string attribute(std::string_view name, const Value& value) {
    return concat(" ", name, "=\"", value, "\"");
}

std::string svg_rectangle(Box box, std::string_view fill, std::string_view attributes = {});

// One line, whose top is at `y`.
std::string svg_text(std::string_view text, int x, int y, Font font,
                     std::string_view attributes = {});

std::string svg_path(const Edge& edge, std::string_view attributes);

// A part of the picture that has one tooltip.
std::string svg_group(std::string_view kind, std::string_view tooltip, std::string_view content);

} // namespace dt::picture
