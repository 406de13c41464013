// Puts a page's fixed parts and its data into one HTML file.
#pragma once

#include <string>
#include <string_view>

#include "page/assets.hpp"

namespace dt {

// `data` is JSON. The result is all ASCII, so that it survives any encoding on its way to a file.
std::string html_document(const PageAssets& assets, std::string_view data);

} // namespace dt
