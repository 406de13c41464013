// Notices about columns that look like a mistake.
#pragma once

#include <vector>

#include "core/base/result_set.hpp"
#include "core/data/dictionary.hpp"
#include "core/data/roles.hpp"

namespace dt {

void advise_on_text(const FeatureRole& role, const Dictionary& categories,
                    std::vector<Notice>& notices);
void advise_on_spellings(const std::string& column, Type type, const Dictionary& categories,
                         std::vector<Notice>& notices);

} // namespace dt
