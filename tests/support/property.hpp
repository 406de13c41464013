// What the property tests share. RapidCheck draws a seed, and all else follows from it.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "support/random.hpp"

namespace dt::support {

// A seed has no simpler form, so it is not shrunk.
inline Random drawn_random() {
    return Random(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>())));
}

inline Recipe logged(Recipe recipe) {
    RC_LOG() << recipe.algorithm << " {" << recipe.options << "}\n";
    return recipe;
}

} // namespace dt::support
