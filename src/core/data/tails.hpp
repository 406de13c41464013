// How far a feature's values reach.
#pragma once

#include "core/data/dataset.hpp"

namespace dt {

// Categories, which have none, count as normally distributed.
double kurtosis(const Dataset& data, std::uint32_t feature, std::span<const Row> rows);

// Returns the value that lies three times the range beyond its `edge`, if the type has one.
std::optional<Key> far_beyond(Key edge, Key other, Type type);

// Returns a value that is a little less, if the type has one.
std::optional<Key> just_below(Key key, Type type);

} // namespace dt
