// Grows one tree, and prunes it as the options say.
#pragma once

#include "core/engine/engine.hpp"

namespace dt {

// Reduced-error pruning, subtree raising and a small table need an engine that has a dataset.
GrownTree learn_tree(Engine& engine, const Policy& policy, Workers& workers);

} // namespace dt
