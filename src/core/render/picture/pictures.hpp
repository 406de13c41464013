// A model as a picture. Without a max_depth, each shows as much as fits a page, and says what it
// leaves out. Other characters than ASCII are entities, which suit any encoding.
#pragma once

#include <string>

#include "core/render/view.hpp"

namespace dt {

std::string svg_picture(const Model& model, Extent extent);

// For Graphviz.
std::string dot_graph(const Model& model, Extent extent);

std::string mermaid_chart(const Model& model, Extent extent);

} // namespace dt
