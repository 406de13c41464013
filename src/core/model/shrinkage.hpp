// Probabilities that are shrunk towards those of the nodes above, so that none is 0.
//
// A node's counts get some imaginary rows more, whose classes follow its parent's probabilities.
// This is Cestnik's m-estimate, applied level by level.
#pragma once

#include "core/model/model.hpp"

namespace dt {

// Each node then holds a number for each class, so a model may have only so many in all.
bool can_shrink(const Model& model);

std::vector<double> shrunk_root(const Outcome& root, std::size_t classes);

// `weight` is that of the imaginary rows, and must be positive.
std::vector<double> shrunk_shares(const Outcome& node, std::span<const double> of_parent,
                                  std::span<const double> of_root, double weight);

// How many imaginary rows the nodes of one tree get, given the weight of all its rows.
double imaginary_rows_of_tree(double weight);

// Returns the node's probabilities, moved back towards its counts until both give the same class.
std::vector<double> keeping_class(Outcome node, const Decision& decision);

void add_up_to_one(std::vector<double>& shares);

// These give one tree, or all, the probabilities that follow from model.shrinkage.
void shrink_probabilities(const Model& model, Tree& tree);
void shrink_probabilities(Model& model);

} // namespace dt
