// Batches of rows on their way into the core.
#pragma once

#include "abi/accessors.hpp"
#include "abi/job.h"
#include "core/data/batch.hpp"
#include "core/data/roles.hpp"

namespace dt::abi {

// The columns that a batch must hold, as C sees them.
class WantedColumns {
public:
    void assign(std::vector<WantedColumn> columns) {
        owned_ = std::move(columns);
        for (const WantedColumn& column : owned_) {
            shown_.push_back({column.column, static_cast<dt_type>(column.read_as),
                              column.name.c_str(), column.is_target,
                              accessors_.show(column.accessor, column.name), column.is_surveyed});
        }
    }
    [[nodiscard]] const dt_wanted_column* data() const { return shown_.data(); }
    [[nodiscard]] std::size_t size() const { return shown_.size(); }

private:
    std::vector<WantedColumn> owned_;
    std::vector<dt_wanted_column> shown_;
    Accessors accessors_;
};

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
