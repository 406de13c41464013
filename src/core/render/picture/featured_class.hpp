// The class that a picture or the page is about, and its shares.
#pragma once

#include <cstdint>
#include <optional>

#include "core/model/model.hpp"

namespace dt {

// The positive one of a tree's two classes, if it is so rare that few leaves would predict it.
std::optional<std::uint32_t> rare_class(const Model& model);

// A class's share of the training rows at a node or rule.
double class_share(const Outcome& outcome, std::uint32_t label);

// Its share of all rows, or 0 for a rule set, which does not record that.
double base_rate(const Model& model, std::uint32_t label);

} // namespace dt
