// The words for a tree's parts that every readable format shares.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/model/model.hpp"

namespace dt {

// Joins the text that `write` gives for each item.
template <class Items, class Write>
std::string join_each(const Items& items, std::string_view separator, Write write) {
    std::string text;
    for (bool is_first = true; const auto& item : items) {
        text.append(std::exchange(is_first, false) ? "" : separator).append(write(item));
    }
    return text;
}

// A node that refresh left without rows keeps a token weight, which must not pass for a count.
bool has_rows(const Outcome& outcome);

// Writes one decimal, or as many as it takes for a small weight not to show as 0.
std::string weight_text(double weight);

// A whole percentage of a share above 0: "83%", "<1%", ">99%".
std::string percent_text(double share);

// Rounds to this many significant digits.
std::string rounded(double number, int digits);

// A name, category or class on one line: as it is, or as an SQL literal if it could be misread.
std::string readable(std::string_view text);

// Names what a split tests: "age", "extract(hour FROM ordered_at)", "(attrs ->> 'seats')::numeric".
std::string feature_phrase(const Feature& feature);

// A category or a bound. That of a feature from inside a column is an SQL literal.
std::string value_phrase(const Feature& feature, std::string_view text);

// Adds the NULLs to a condition. After SQL, a bare "or null" would run and leave them out.
std::string or_null_phrase(const Feature& feature);

// Whether 0 lies in the range that leads to the node, but goes another way, with the NULLs.
bool leaves_out_zero(const Model& model, const Tree& tree, NodeId id);

// "colour is any other"
std::string any_other_phrase(const Feature& feature);

// This is for text that has a line to itself, where punctuation cannot mislead.
std::string readable_alone(std::string_view text);

// The categories that lead to a node or, where they are fewer, those that do not.
struct CategoryList {
    std::vector<std::uint32_t> categories;
    bool negated;
};
CategoryList categories_leading_to(const Model& model, const Tree& tree, NodeId id);

// The values that lead to a node: "= red", "in (red, blue)", "<= 70", "is null".
std::string values_phrase(const Model& model, const Tree& tree, NodeId id);

// Where the parent tests membership, returns the one answer that leads to the node.
std::optional<bool> answer_leading_to(const Model& model, const Tree& tree, NodeId id);

// Puts the feature's name before those values: "age <= 70", but "NOT 'sale' = ANY (tags)".
std::string condition_phrase(const Model& model, const Tree& tree, NodeId node);

// The categories that none of the node's children lists, of those that can reach it.
std::vector<std::uint32_t> unlisted_categories(const Model& model, const Tree& tree, NodeId id);

// Whether such categories exist and end at the node, as if in an empty leaf.
bool has_empty_branch(const Model& model, const Tree& tree, NodeId id);

// "age > 30 and plan = basic"
std::string conditions_phrase(const Model& model, std::span<const Condition> conditions);

// "yes (8/2) [yes 75%, no 25%]", or for regression "21.5 (8) [sd 2.13]"
std::string outcome_phrase(const Model& model, const Outcome& outcome, const Verdict& verdict);

// A class, or a mean to a few digits.
std::string prediction_phrase(const Model& model, const Outcome& outcome, const Verdict& verdict);

} // namespace dt
