// Small changes to JSON that keep it well formed.
#pragma once

#include "core/base/json_value.hpp"
#include "support/random.hpp"

namespace dt::support {

Json& random_part(Random& random, Json& whole);

// Of a model, it most often changes the trees.
void damage(Random& random, Json& model);

} // namespace dt::support
