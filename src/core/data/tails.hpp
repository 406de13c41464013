// How far a feature's values reach.
#pragma once

#include "core/data/dataset.hpp"

namespace dt {

// Categories, which have none, count as normally distributed.
double kurtosis(const Dataset& data, std::uint32_t feature, std::span<const Row> rows);

// Returns the value that lies three times the range beyond its `edge`, if the type has one.
std::optional<Key> far_beyond(Key edge, Key other, Type type);

// Returns the value that is 1 less, if that is another and the type has it.
std::optional<Key> one_below(Key key, Type type);

} // namespace dt
