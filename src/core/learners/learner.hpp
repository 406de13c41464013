// Learns a model with any algorithm, from rows in any engine.
#pragma once

#include "core/base/result_set.hpp"
#include "core/engine/engine.hpp"

namespace dt {

// `scored` is set if the learner scores rows on the way: rows that it held out if the model has a
// score, and otherwise all.
Model learn(Engine& given, const Options& chosen, Workers& workers, std::vector<Notice>& notices,
            std::optional<ScoreSums>* scored = nullptr);

} // namespace dt
