// The option first_splits.
#pragma once

#include "core/options/options.hpp"

namespace dt {

// Returns the feature that each of the top levels must test. Throws if a name is not a feature's.
std::vector<std::uint32_t> first_split_columns(const Options& options,
                                               std::span<const Feature> features);

void advise_on_first_splits(const Model& model, const Options& options,
                            std::vector<Notice>& notices);

} // namespace dt
