// Models of most of a table's rows, for judging a recipe on the others.
#pragma once

#include "core/data/chunk.hpp"
#include "core/engine/engine.hpp"
#include "core/engine/hold_out.hpp"

namespace dt {

// Adds a row of `data` to a chunk of the same features, and returns its number there.
Row copy_row(const Dataset& data, Row row, Chunk& into);

// Trains without each of up to five folds, until there are enough held-out rows. Calls visit(model,
// sides) for each, and returns the number of folds.
std::size_t
for_each_held_out_model(const Dataset& data, const RowDraws& draws, Options options,
                        Workers& workers,
                        const std::function<void(const Model&, std::span<const Side>)>& visit);

} // namespace dt
