// Small changes to JSON that keep it well formed.
#pragma once

#include <nlohmann/json.hpp>

#include "support/random.hpp"

namespace dt::support {

nlohmann::json& random_part(Random& random, nlohmann::json& whole);

// Of a model, it most often changes the trees.
void damage(Random& random, nlohmann::json& model);

} // namespace dt::support
