// Leaves out the columns whose categories show that they identify rows.
#pragma once

#include <span>

#include "core/base/result_set.hpp"
#include "core/data/category_reader.hpp"
#include "core/data/roles.hpp"

namespace dt {

[[noreturn]] void refuse_memory_for_categories(const std::string& column);

// Throws if a column that the user asked for has too many categories, or too long ones.
void check_requested(const FeatureRole& role, const CategoryReader& reader);

// Takes each feature's reader, or null for an ordered one. Returns the features that remain.
std::vector<std::size_t> drop_identifiers(Roles& roles,
                                          std::span<const CategoryReader* const> readers,
                                          std::vector<Notice>& notices);

} // namespace dt
