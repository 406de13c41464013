// Reads and validates the parts of a model whose features and target have been read.
#pragma once

#include "core/base/limits.hpp"
#include "core/model/model.hpp"
#include "core/model/model_part.hpp"

namespace dt {

// Those that fill an argument overwrite all of it, and use its memory again.
void read_nodes(const ModelPart& part, const Model& model, Tree& tree);
void read_probabilities(const ModelPart& part, const Target& target, Tree& tree);
std::vector<Rule> read_rules(const ModelPart& part, const Model& model);

// The limit on nesting holds for what the reader ignores, too. The model itself is at level 1.
void check_nesting(Jsonb value, std::size_t level);

void read_loss(const ModelPart& root, Model& model);
Accessor read_accessor(const ModelPart& part, const Feature& feature);
Interval read_interval(const ModelPart& part, const Model& model);

// Reads from `fewest` to `most` numbers, each from `least` to `greatest`.
std::vector<double> read_numbers(const ModelPart& part, std::size_t fewest, std::size_t most,
                                 double least, double greatest);

// Trees and rules both contain these parts.
Point read_bound(const ModelPart& part, const Feature& feature);
void read_categories(const ModelPart& part, const Feature& feature,
                     std::vector<std::uint32_t>& categories);
void read_outcome(const ModelPart& weight, const ModelPart& value, const Model& model,
                  Outcome& outcome);

// It needs the model's features and its aggregation.
void read_imported(const ModelPart& root, Model& model);

// This is a node's number, or the start of a margin.
inline double read_term(const ModelPart& part, const Model& model) {
    const double largest = model.has_single_precision() ? limits::single_size : limits::target_size;
    return part.number(-largest, largest);
}

} // namespace dt
