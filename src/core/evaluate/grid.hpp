// The combinations of options that tune tries.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dt {

// `grid` is {"option": [values]}. Each result is the JSON object `options`, with one value of each
// of the grid's options put in.
std::vector<std::string> expand_grid(std::string_view grid, std::string_view options);

} // namespace dt
