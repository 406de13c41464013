#pragma once

#include "core/model/model.hpp"
#include "core/model/model_part.hpp"

namespace dt {

// Reads and validates one tree of a model whose features and target have been read.
Tree read_tree(const ModelPart& part, const Model& model);

} // namespace dt
