// The page's fixed parts, which the build takes from the files around this one.
#pragma once

#include <string>
#include <string_view>

namespace dt {

// It has one empty element each for the style, the data and the script.
std::string_view page_markup();

std::string_view page_style();

// Every module of the script, as one.
std::string page_script();

} // namespace dt
