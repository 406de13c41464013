// Learns a model from a table in memory: grow, prune, store.
#pragma once

#include "core/base/sheet.hpp"
#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"
#include "core/learn/grow/policy.hpp"
#include "core/model/model.hpp"

namespace dt {

Model learn(const Dataset& data, const Options& options, Workers& workers,
            std::vector<Notice>& notices);

// Its steps, for learning from a table that is not in memory.
Model model_without_trees(const Policy& policy);
Tree store_and_advise(const GrownTree& grown, const Policy& policy, const Workers& workers,
                      std::vector<Notice>& notices);
void advise_on_shape(const Model& model, std::vector<Notice>& notices);

} // namespace dt
