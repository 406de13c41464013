#include "core/data/feature.hpp"

#include <algorithm>

#include "core/data/value.hpp"

namespace dt {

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
