#include "core/data/feature.hpp"

#include <algorithm>
#include <map>

#include "core/data/value.hpp"

namespace dt {

std::vector<std::uint32_t> whole_columns(std::span<const Feature> features) {
    std::map<std::string_view, std::uint32_t> first;
    std::vector<std::uint32_t> columns;
    for (const Feature& feature : features) {
        columns.push_back(first.emplace(feature.name, columns.size()).first->second);
    }
    return columns;
}

std::optional<std::uint32_t> Target::label_named(std::string_view spelling) const {
    auto found = std::lower_bound(classes.begin(), classes.end(), spelling);
    if (found == classes.end() || *found != spelling) {
        const std::string wanted = comparable_text(type, spelling);
        found = std::find_if(classes.begin(), classes.end(), [&](const std::string& label) {
            return comparable_text(type, label) == wanted;
        });
    }
    if (found == classes.end()) {
        return std::nullopt;
    }
    return static_cast<std::uint32_t>(found - classes.begin());
}

} // namespace dt
