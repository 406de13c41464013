#pragma once

#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"
#include "core/model/model.hpp"

namespace dt {

// The accuracy, or for regression the RMSE, of a model on the table that it was learned from.
double training_score(const Model& model, const Dataset& data, Workers& workers);

} // namespace dt
