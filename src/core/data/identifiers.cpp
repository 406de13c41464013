#include "core/data/identifiers.hpp"

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/data/advice.hpp"

namespace dt {

void refuse_memory_for_categories(const std::string& column) {
    throw Error(Fault::MemoryLimit,
                concat("the categories of column ", in_quotes(column), " do not fit in the ",
                       memory::size_text(memory::limit()),
                       " that decision_tree.memory_limit allows"),
                "Leave it out with exclude, or raise decision_tree.memory_limit.");
}

void check_requested(const FeatureRole& role, const CategoryReader& reader) {
    if (reader.has_too_many() && role.is_requested) {
        throw Error(Fault::LimitExceeded,
                    concat("column ", in_quotes(role.feature.name),
                           " has more categories than the limit of ", limits::categories),
                    "Leave it out, or coarsen or cast it in a query.");
    }
    if (reader.has_lost_texts() && role.is_requested) {
        refuse_memory_for_categories(role.feature.name);
    }
}

std::vector<std::size_t> drop_identifiers(Roles& roles,
                                          std::span<const CategoryReader* const> readers,
                                          std::vector<Notice>& notices) {
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < readers.size(); ++i) {
        const FeatureRole& role = roles.features[i];
        const CategoryReader* reader = readers[i];
        const bool is_identifier =
            reader != nullptr && reader->is_nearly_unique() && !role.is_requested;
        if (reader != nullptr && !reader->has_lost_texts() &&
            !(is_identifier && reader->has_long_texts())) {
            advise_on_text(role, reader->categories(), notices);
        }
        if (reader != nullptr && reader->has_too_many()) {
            roles.exclusions.push_back({role.column, role.feature.name,
                                        concat("more than ", limits::categories, " categories")});
        } else if (is_identifier) {
            roles.exclusions.push_back(
                {role.column, role.feature.name, "nearly every value is different"});
        } else if (reader != nullptr && reader->has_lost_texts()) {
            refuse_memory_for_categories(role.feature.name);
        } else {
            kept.push_back(i);
        }
    }
    std::ranges::sort(roles.exclusions, {}, &Exclusion::column);
    std::vector<std::string> left_out;
    for (const Exclusion& exclusion : roles.exclusions) {
        left_out.push_back(concat(in_quotes(exclusion.name), " (", exclusion.reason, ")"));
    }
    if (!left_out.empty()) {
        const auto container = std::ranges::find_if(roles.exclusions, [&](const Exclusion& one) {
            return roles.source[one.column].container && !roles.source[one.column].type;
        });
        const std::string advice =
            container == roles.exclusions.end()
                ? ""
                : concat(R"(The option {"expand": true} trains on what columns like )",
                         in_quotes(container->name), " hold. ");
        notices.push_back(
            {concat("columns left out: ", joined(left_out, ", ")),
             concat("To use one, list it in features, or cast or coarsen it in a query. ", advice,
                    "To silence this notice, list them in exclude.")});
    }
    return kept;
}

} // namespace dt
