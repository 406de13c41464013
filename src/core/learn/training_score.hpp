#pragma once

#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"
#include "core/model/model.hpp"

namespace dt {

// The share of the table's weight that a model learned from it predicts rightly.
double training_accuracy(const Model& model, const Dataset& data, Workers& workers);

} // namespace dt
