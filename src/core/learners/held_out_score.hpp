// Scores a single tree or a rule set on rows that it was not learned from.
#pragma once

#include "core/engine/engine.hpp"

namespace dt {

// Learns again without a fifth of the rows, and scores on that fifth, until enough rows are scored.
// Returns nothing for a large table, where that would double the time and change little.
std::optional<Score> cross_validated_score(Engine& engine, const Options& options,
                                           Workers& workers);

} // namespace dt
