// A model as one interactive HTML page; see docs/page.md.
#pragma once

#include <string>

#include "core/render/view.hpp"

namespace dt {

// The page holds the whole model: `max_depth` says only how deep the tree starts unfolded. It is
// all ASCII, so that it survives any encoding on its way to a file.
std::string html_page(const Model& model, Extent extent);

} // namespace dt
