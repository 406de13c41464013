// The words in a picture: shorter than those of phrases.hpp, which give its tooltips.
#pragma once

#include "core/model/model.hpp"
#include "core/render/category_order.hpp"
#include "core/render/picture/lettering.hpp"

namespace dt::picture {

// A column's or a class's name, short enough for a box.
std::string name_label(std::string_view name);
std::string feature_label(const Feature& feature);

// The values that lead to a node: "≤ 70", "red, blue +4 more", "not red or null".
Lines branch_label(const Model& model, const Tree& tree, NodeId id, const CategoryOrder& order);

// A line for each condition.
Lines rule_label(const Model& model, const Rule& rule, const CategoryOrder& order);

// "1 leaf", "1,024 leaves"
std::string count_label(double count, std::string_view one, std::string_view many);
std::string rows_label(double weight);
std::string rows_label(const Outcome& outcome);

// "cover 12.5", for a node whose weight is a sum of hessians.
std::string cover_label(const Outcome& outcome);

// One class's share of the rows.
std::string share_label(const Outcome& outcome, std::uint32_t label);

// "83% of 6 rows": the predicted class's share, which under costs need not be the largest.
std::string support_label(const Outcome& outcome, std::uint32_t label);

// Rounds to so many digits, but never within the whole part: "0.25", "1,234".
std::string figure_label(double number, int digits);

// Keeps the digits of a rare class: "0.42%", "12%".
std::string rate_label(double share);

// "12% fraud"
std::string featured_label(const Model& model, const Outcome& outcome, std::uint32_t featured);

// The lift and the rows that go with that, and the class that is predicted there.
Lines featured_notes(const Model& model, const Outcome& outcome, std::uint32_t featured,
                     std::uint32_t predicted);

// Writes enough digits to tell apart means that are spread over this span.
std::string mean_label(double mean, double span);

// Cuts the text only at a length that no viewer shows.
std::string tooltip_text(std::string_view text);

} // namespace dt::picture
