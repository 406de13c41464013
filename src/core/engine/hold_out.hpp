// Which rows a learner holds out to judge itself by.
#pragma once

#include "core/data/blocked_folds.hpp"
#include "core/engine/row_draws.hpp"

namespace dt {

class Engine;

// It is false if the rows are too few, or if each is a cell of a contingency table. Held-out cells
// would contradict the others, whose classes they complement.
bool can_hold_out(const Engine& engine);

// Folds 0, 1 and so on each take their own `share` of the rows, or under `time` the latest. A
// dominant row is in none, since it would decide the loss by itself and be missed in training.
Buffer<Side> hold_out(const Dataset& data, const RowDraws& draws, double share, std::size_t fold);

} // namespace dt
