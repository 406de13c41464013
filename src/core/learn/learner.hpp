// Learns a model from a table in memory: grow, prune, store.
#pragma once

#include "core/base/sheet.hpp"
#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"
#include "core/learn/options/options.hpp"
#include "core/model/model.hpp"

namespace dt {

Model learn(const Dataset& data, const Options& options, Workers& workers,
            std::vector<Notice>& notices);

} // namespace dt
