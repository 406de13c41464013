// The pages' fixed parts, which the build takes from the files around this one.
#pragma once

#include <string>
#include <string_view>

namespace dt {

struct PageAssets {
    std::string_view markup; // It has one empty element each for the style, data and script.
    std::string style;
    std::string script; // every module, as one
};

PageAssets tree_page_assets();
PageAssets report_assets();

} // namespace dt
