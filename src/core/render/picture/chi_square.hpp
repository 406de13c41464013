// The significance of a CHAID tree's splits, from the counts that the model holds.
#pragma once

#include "core/model/model.hpp"
#include "core/render/picture/lettering.hpp"

namespace dt::picture {

bool has_chi_squares(const Model& model);

// Pearson's statistic over a split's branches, and its p-value before Bonferroni's adjustment.
Lines chi_square_label(const Tree& tree, const Node& split);

} // namespace dt::picture
