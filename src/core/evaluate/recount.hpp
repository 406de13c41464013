// Counts new rows into a model's nodes, and gives the nodes those counts.
#pragma once

#include "core/model/model.hpp"

namespace dt {

// These sum up rows in an Outcome. For numbers, its value is their mean.
void count_class(Outcome& counts, std::uint32_t label, double weight);
void count_number(Outcome& counts, double number, double weight, bool is_rate);

void scale_counts(Outcome& counts, double factor);

enum class NodeValues : std::uint8_t { Renewed, Kept };

// `counts` has the rows that end at each node. Returns how many leaves have none.
std::size_t recount_tree(const Model& model, Tree& tree, std::vector<Outcome> counts,
                         NodeValues values);

// `counts` has the rows that meet each rule. Returns how many rules have none.
std::size_t recount_rules(Model& model, std::vector<Outcome> counts);

} // namespace dt
