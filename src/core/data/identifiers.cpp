#include "core/data/identifiers.hpp"

#include "core/base/limits.hpp"
#include "core/data/advice.hpp"

namespace dt {

void check_requested(const FeatureRole& role, const CategoryReader& reader) {
    if (reader.has_too_many() && role.is_requested) {
        throw Error(Fault::LimitExceeded,
                    concat("column ", in_quotes(role.feature.name),
                           " has more categories than the limit of ", limits::categories),
                    "Leave it out, or coarsen or cast it in a query.");
    }
}

std::vector<std::size_t> drop_identifiers(Roles& roles,
                                          std::span<const CategoryReader* const> readers,
                                          std::vector<Notice>& notices) {
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < readers.size(); ++i) {
        const FeatureRole& role = roles.features[i];
        const CategoryReader* reader = readers[i];
        if (reader != nullptr) {
            advise_on_text(role, reader->categories(), notices);
        }
        if (reader != nullptr && reader->has_too_many()) {
            roles.exclusions.push_back(
                {role.column, concat("more than ", limits::categories, " categories")});
        } else if (reader != nullptr && reader->is_nearly_unique() && !role.is_requested) {
            roles.exclusions.push_back({role.column, "nearly every value is different"});
        } else {
            kept.push_back(i);
        }
    }
    std::sort(roles.exclusions.begin(), roles.exclusions.end(),
              [](const Exclusion& a, const Exclusion& b) { return a.column < b.column; });
    advise_on_exclusions(roles, notices);
    return kept;
}

} // namespace dt
