// Batches of rows on their way into the core.
#pragma once

#include "abi/study.h"
#include "core/data/batch.hpp"
#include "core/data/roles.hpp"

namespace dt::abi {

inline std::vector<dt_wanted_column> wanted_columns(const std::vector<WantedColumn>& wanted) {
    std::vector<dt_wanted_column> columns;
    columns.reserve(wanted.size());
    for (const WantedColumn& column : wanted) {
        columns.push_back({column.column, static_cast<dt_type>(column.read_as)});
    }
    return columns;
}

inline std::vector<ColumnBatch> batch_of(std::span<const dt_batch_column> columns, std::size_t rows,
                                         const char* texts) {
    std::vector<ColumnBatch> batch;
    batch.reserve(columns.size());
    for (const dt_batch_column& column : columns) {
        batch.push_back({rows, column.bits, column.nulls, texts});
    }
    return batch;
}

} // namespace dt::abi
