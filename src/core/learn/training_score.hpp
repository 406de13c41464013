// A model's accuracy or RMSE on the table that it was trained on.
#pragma once

#include <functional>

#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"
#include "core/model/model.hpp"

namespace dt {

Score training_score(const Model& model, const Dataset& data, Workers& workers);

// Each row is predicted by the trees of a forest that were grown without it. Nothing if no row has
// such a tree.
using LeftOut = std::function<bool(Row row, std::uint32_t tree)>;
std::optional<Score> out_of_bag_score(const Model& forest, const Dataset& data,
                                      const LeftOut& is_left_out, Workers& workers);

} // namespace dt
