// Learns, by passes, all that a DatasetReader learns of a large table but its rows.
#pragma once

#include "core/base/sheet.hpp"
#include "core/learn/grown_tree.hpp"
#include "core/learn/passes/pass.hpp"

namespace dt {

struct SurveyedTable {
    RowCounts rows;
    Schema schema; // only its rows, if it is not large
    Totals classes;
    RowFormat format;
    Coding coding;
};

using RunPass = std::function<Answer(Request)>;

// Adds to the roles' exclusions. `processes` hold a pass's answer at the same time.
SurveyedTable survey_table(Roles& roles, std::size_t max_bins, const RunPass& run,
                           std::size_t processes, std::vector<Notice>& notices);

} // namespace dt
