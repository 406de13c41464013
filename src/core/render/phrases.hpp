// The words for a tree's parts that every readable format shares.
#pragma once

#include <string>
#include <string_view>

#include "core/model/model.hpp"

namespace dt {

// A name, category or class on one line: as it is, or as an SQL literal if it could be misread.
std::string readable(std::string_view text);

// The values that lead to a node: "= red", "in (red, blue)", "<= 70", "is null".
std::string values_phrase(const Model& model, const Tree& tree, NodeId node);

// The same with the feature's name: "age <= 70".
std::string condition_phrase(const Model& model, const Tree& tree, NodeId node);

// The categories that none of the node's children lists, of those that can reach it.
std::vector<std::uint32_t> unlisted_categories(const Model& model, const Tree& tree, NodeId node);

// Whether such categories exist and end at the node, as if in an empty leaf.
bool has_empty_branch(const Model& model, const Tree& tree, NodeId node);

// "class (rows/errors)"
std::string outcome_phrase(const Model& model, const Node& node);

// "yes 75%, no 25%"
std::string shares_phrase(const Model& model, const Node& node);

} // namespace dt
