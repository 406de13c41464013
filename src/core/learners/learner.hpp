// Learns a model with any algorithm, from rows in any engine.
#pragma once

#include "core/base/result_set.hpp"
#include "core/engine/engine.hpp"

namespace dt {

Model learn(Engine& given, const Options& options, Workers& workers, std::vector<Notice>& notices);

} // namespace dt
