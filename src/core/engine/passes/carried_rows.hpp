// A node's coded rows on their way into memory. They stay on their machine, so each is a plain
// copy: the chunk's arrays, the weight of its case and, for regression, that case's sum.
#pragma once

#include "core/base/wire.hpp"
#include "core/data/chunk.hpp"
#include "core/histogram/cases.hpp"

namespace dt {

std::size_t carried_row_bytes(const Chunk& chunk);
void carry_rows(const Chunk& from, const Cases& cases, Bytes& rows);

// Adds the rows to the chunk, and returns their cases.
Cases unload_rows(const Bytes& rows, Chunk& into);

} // namespace dt
