// A column that has been read to its end, on its way into a Dataset.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"
#include "core/data/segments.hpp"

namespace dt {

struct CodedColumn {
    Domain domain;

    // Either the ids given out while reading, with the code that each turned out to have,
    Segments<std::uint16_t> ids;
    Buffer<std::uint16_t> code_of_id;
    // or the codes themselves.
    Buffer<Code> codes;
};

// Moves the columns into `data`, whose schema must have its row count.
void lay_out(std::vector<CodedColumn> columns, Dataset& data, Workers& workers);

} // namespace dt
