// Learns a model with any algorithm, from rows in any engine.
#pragma once

#include "core/base/result_set.hpp"
#include "core/engine/engine.hpp"

namespace dt {

// `training_score` is set if the learner finds it on the way.
Model learn(Engine& given, const Options& chosen, Workers& workers, std::vector<Notice>& notices,
            std::optional<ScoreSums>* training_score = nullptr);

} // namespace dt
