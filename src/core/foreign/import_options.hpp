// The options of `import`, which give what a file lacks.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/json.hpp"
#include "core/foreign/foreign_model.hpp"

namespace dt {

struct ImportOptions {
    explicit ImportOptions(std::string_view json);

    std::optional<std::vector<std::string>> features;
    std::optional<Labels> classes;
    std::map<std::string, Labels, std::less<>> categories; // by the features' final names
    std::string target = "target";
    bool best_iteration = true;

    // Renames the features and names their categories. Doing it again changes nothing.
    void apply_to(std::vector<ForeignFeature>& own) const;
    void apply_to(Labels& own_classes) const;
};

// Returns nothing unless this is an array of strings, of numbers or of booleans.
std::optional<Labels> labels_in(const Json& array);

} // namespace dt
