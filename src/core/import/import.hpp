// Reads the model files of other tools.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace dt {

// Returns a model's JSON. Without a format, the file's first bytes tell. `options` is a JSON
// object.
std::string import_model(std::string_view content, const std::optional<std::string>& format,
                         std::string_view options);

} // namespace dt
