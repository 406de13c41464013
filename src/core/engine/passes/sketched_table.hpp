// Finds a large table's schema and bins by passes, as a DatasetReader does, but keeps no rows.
#pragma once

#include "core/base/result_set.hpp"
#include "core/engine/passes/pass.hpp"
#include "core/grow/grown_tree.hpp"

namespace dt {

struct SketchedTable {
    RowCounts rows;
    Schema schema; // Only its row count is set if the table is not large.
    NodeStats classes;
    RowFormat format;
    BinMapper mapper;

    [[nodiscard]] std::size_t binned_row_bytes() const {
        return Chunk(mapper.schema(format), mapper.has_weights, 1).row_bytes();
    }
};

using RunPass = std::function<Answer(Request)>;

// Adds to the roles' exclusions. `processes` is how many hold a pass's answer at the same time.
SketchedTable sketch_table(Roles& roles, std::size_t max_bins, const RunPass& run,
                           std::size_t processes, std::vector<Notice>& notices);

} // namespace dt
