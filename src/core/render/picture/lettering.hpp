// Measuring, shortening and escaping UTF-8 text with no font at hand.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace dt::picture {

using Lines = std::vector<std::string>;

struct Font {
    int size;
    bool bold;
    int line_height;
};

// Characters that markup cannot hold become U+FFFD.
std::u32string code_points(std::string_view text);

// Widths are in pixels, with room for the widest of the usual sans-serif fonts.
int text_width(std::string_view text, Font font);
int widest(const Lines& lines, Font font);

// A wide character, as in Chinese, takes two columns.
std::size_t columns_of(std::string_view text);

// Text with more columns than this is cut, and ends in an ellipsis.
std::string shortened(std::string_view text, std::size_t columns);

// Joins the words by spaces into lines of this many columns. A word is never broken.
Lines wrapped(const Lines& words, std::size_t columns);

// ASCII that is safe as an element's text or a quoted attribute. `also` lists more to escape.
std::string xml_text(std::string_view text, std::string_view also = {});

} // namespace dt::picture
