// Boosting that regulates itself.
//
// Each run holds out other rows, and stops when their loss no longer falls. The model is the mean
// of the runs' margins, which is one sum of trees again. Every row then counts, and no run has to
// be repeated on the whole table. Under `time` every run holds out the latest rows, which matter
// most, so there it is repeated, for the rounds that it chose.
#pragma once

#include "core/engine/engine.hpp"

namespace dt {

struct Run {
    Model model;
    std::optional<ScoreSums> held_out = {}; // It is set if boosting could tell from its margins.
    std::optional<Model> refitted = {};     // on all rows
};

// `model` has everything but its trees. The engine's rows must have been drawn.
std::vector<Run> boost_runs(const Model& model, Engine& engine, const Options& options,
                            Workers& workers);

// Adds the run's base and trees to those of `sum`, times `share`.
void add_share(Model& sum, Model run, double share);

// Gives `model` the mean of the runs, and their score on the rows that each held out.
// Returns the sums behind that score.
ScoreSums average_runs(Model& model, std::vector<Run> runs, Engine& engine, const Options& options,
                       Workers& workers);

} // namespace dt
