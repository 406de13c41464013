// The words for a tree's parts that every readable format shares.
#pragma once

#include <string>
#include <string_view>

#include "core/model/model.hpp"

namespace dt {

// A name, category or class on one line: as it is, or as an SQL literal if it could be misread.
std::string readable(std::string_view text);

// The values that lead to a node: "= red", "in (red, blue)", "<= 70", "is null".
std::string values_phrase(const Model& model, const Tree& tree, NodeId id);

// The same with the feature's name: "age <= 70".
std::string condition_phrase(const Model& model, const Tree& tree, NodeId node);

// The categories that none of the node's children lists, of those that can reach it.
std::vector<std::uint32_t> unlisted_categories(const Model& model, const Tree& tree, NodeId id);

// Whether such categories exist and end at the node, as if in an empty leaf.
bool has_empty_branch(const Model& model, const Tree& tree, NodeId id);

// "age > 30 and plan = basic"
std::string conditions_phrase(const Model& model, const Rule& rule);

// "yes (8/2) [yes 75%, no 25%]", or for regression "21.5 (8) [sd 2.13]"
std::string outcome_phrase(const Model& model, const Outcome& outcome, const Verdict& verdict);

// A class, or a mean to a few digits.
std::string prediction_phrase(const Model& model, const Outcome& outcome, const Verdict& verdict);

} // namespace dt
