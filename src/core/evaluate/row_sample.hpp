// A random sample of a source's rows, which can be read again as a source is.
#pragma once

#include <functional>
#include <span>

#include "core/base/memory.hpp"
#include "core/data/batch.hpp"
#include "core/data/roles.hpp"
#include "core/evaluate/reservoir.hpp"

namespace dt {

class RowSample {
public:
    RowSample(const std::vector<WantedColumn>& columns, std::size_t capacity);

    void append(std::span<const ColumnBatch> batch);

    [[nodiscard]] std::size_t size() const { return reservoir_.size(); }

    // Hands the rows over in batches of these columns, which must be among its own.
    void replay(std::span<const WantedColumn> wanted,
                const std::function<void(std::span<ColumnBatch>)>& visit) const;

private:
    struct Column {
        std::size_t source_column;
        Type type;
        Buffer<std::int64_t> bits = {};
        Buffer<std::uint8_t> nulls = {};
        Buffer<Buffer<char>> texts = {}; // for a textual type

        void keep(std::size_t place, const Value& value);
    };

    [[nodiscard]] const Column& column_for(const WantedColumn& wanted) const;

    std::vector<Column> columns_;
    Reservoir reservoir_;
};

} // namespace dt
