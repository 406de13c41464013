#include "core/render/picture/labels.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/base/text.hpp"
#include "core/model/conditions.hpp"
#include "core/render/phrases.hpp"
#include "core/render/picture/featured_class.hpp"
#include "core/render/sql_text.hpp"

namespace dt::picture {
namespace {

constexpr std::size_t name_columns = 30;
constexpr std::size_t expression_columns = 60; // What tells two paths apart comes last.
constexpr std::size_t threshold_columns = 32;  // a timestamp to the microsecond
constexpr std::size_t branch_columns = 22;
constexpr std::size_t branch_list_columns = 48;
constexpr std::size_t group_list_columns = 240;
constexpr std::size_t rule_list_columns = 72;
constexpr std::size_t most_conditions = 12;
constexpr std::size_t tooltip_columns = 2000;

std::string with_commas(std::string number) {
    const std::size_t first = number.starts_with('-') ? 1 : 0;
    std::size_t end = std::min(number.find_first_not_of("0123456789", first), number.size());
    for (; end > first + 3; end -= 3) {
        number.insert(end - 3, ",");
    }
    return number;
}

Lines range_words(const Feature& feature, const Condition& range) {
    const auto bound = [&](Point point) {
        const std::string text = threshold_text(feature, point);
        return feature.accessor ? shortened(value_phrase(feature, text), threshold_columns + 2)
                                : shortened(readable_alone(text), threshold_columns);
    };
    Lines words;
    if (range.above) {
        words.push_back("> " + bound(*range.above));
    }
    if (range.up_to) {
        words.push_back(concat(range.above ? "and ≤ " : "≤ ", bound(*range.up_to)));
    }
    return words;
}

// A list that is cut short has fewer words than categories, as its last stands for several.
Lines listed_words(const Feature& feature, const std::vector<std::uint32_t>& categories,
                   std::size_t columns) {
    if (categories.size() == 1 && !feature.accessor) {
        const std::string& only = feature.categories[categories.front()];
        return {lower_ascii(only) == "null" ? readable(only) : name_label(only)};
    }
    Lines words;
    std::size_t used = 0;
    for (const std::uint32_t category : categories) {
        std::string word =
            shortened(value_phrase(feature, feature.categories[category]), name_columns);
        const std::size_t left = categories.size() - words.size();
        used += columns_of(word) + 2;
        if (used > columns && left > 1) {
            words.push_back("+" + count_label(left, "more", "more"));
            break;
        }
        words.push_back(left > 1 ? word + "," : std::move(word));
    }
    return words;
}

Lines category_words(const Model& model, std::uint32_t feature,
                     const std::vector<std::uint32_t>& categories, std::size_t columns,
                     const CategoryOrder& order) {
    const Feature& own = model.features[feature];
    Lines words = listed_words(own, categories, columns);
    return words.size() == categories.size()
               ? words
               : listed_words(own, order.largest_first(feature, categories), columns);
}

std::string values_label(const Model& model, const Condition& condition,
                         const CategoryOrder& order) {
    const Feature& feature = model.features[condition.feature];
    if (feature.ordered) {
        return joined(range_words(feature, condition), " ");
    }
    const std::string list = joined(
        category_words(model, condition.feature, condition.categories, rule_list_columns, order),
        " ");
    return condition.categories.size() == 1 ? "= " + list
                                            : concat(feature.accessor ? "IN (" : "in (", list, ")");
}

std::string condition_label(const Model& model, const Condition& condition,
                            const CategoryOrder& order) {
    const Feature& feature = model.features[condition.feature];
    if (const std::optional<bool> answer = admitted_answer(feature, condition)) {
        return concat(*answer ? "" : "NOT ", feature_label(feature));
    }
    return concat(feature_label(feature), " ", values_label(model, condition, order));
}

// There are no words where every known value leads to the node.
Lines known_value_words(const Model& model, const Tree& tree, NodeId id,
                        const CategoryOrder& order) {
    const std::uint32_t tested = tree.nodes[tree.nodes[id].parent].feature;
    const Feature& feature = model.features[tested];
    if (const std::optional<bool> answer = answer_leading_to(model, tree, id)) {
        return {*answer ? "yes" : "no"};
    }
    if (feature.ordered) {
        return range_words(feature, branch_condition(model, tree, id).value());
    }
    const CategoryList list = categories_leading_to(model, tree, id);
    // Which categories CHAID merged is its finding, so its lists get more room.
    Lines words = category_words(
        model, tested, list.categories,
        model.algorithm == "chaid" ? group_list_columns : branch_list_columns, order);
    if (list.negated && !words.empty()) {
        words.insert(words.begin(), list.categories.size() == 1 ? "not" : "all but");
    }
    return words;
}

} // namespace

std::string name_label(std::string_view name) {
    return shortened(readable_alone(name), name_columns);
}

std::string feature_label(const Feature& feature) {
    constexpr std::array<std::string_view, CalendarPart::names.size()> parts{
        "hour of ", "ISO weekday of ", "day of ", "month of ", "day of year of "};
    const std::string_view part =
        feature.part ? parts.at(static_cast<std::size_t>(feature.part->field)) : "";
    if (!feature.accessor) {
        return concat(part, name_label(feature.name));
    }
    // The name has no casts, so it may fit where the whole expression does not.
    const std::string phrase = feature_phrase(feature);
    return columns_of(phrase) <= expression_columns
               ? phrase
               : concat(part, shortened(readable_alone(feature.name), expression_columns));
}

Lines branch_label(const Model& model, const Tree& tree, NodeId id, const CategoryOrder& order) {
    const Node& node = tree.nodes[id];
    const bool zero_is_missing = model.features[tree.nodes[node.parent].feature].zero_is_missing;
    if (node.branch.kind == Branch::Kind::Among && node.branch.categories.empty()) {
        return {zero_is_missing ? "is null or 0" : "is null"};
    }
    Lines words = known_value_words(model, tree, id, order);
    if (words.empty()) {
        return {zero_is_missing ? "is not null and not 0" : "is not null"};
    }
    if (leaves_out_zero(model, tree, id)) {
        words.emplace_back("and not 0");
    }
    if (tree.nodes[node.parent].sends_unknown_to(id)) {
        // "not red or null" would read as if it left the NULLs out.
        const bool is_negated = words.size() > 1 && (words[0] == "not" || words[0] == "all but");
        words.back() += is_negated ? ";" : "";
        words.emplace_back(zero_is_missing ? "or null or 0" : "or null");
    }
    return wrapped(words, branch_columns);
}

Lines rule_label(const Model& model, const Rule& rule, const CategoryOrder& order) {
    Lines lines;
    for (const Condition& condition : rule.conditions) {
        const std::size_t left = rule.conditions.size() - lines.size();
        if (lines.size() + 1 == most_conditions && left > 1) {
            lines.push_back(concat("and ", left, " more conditions"));
            break;
        }
        lines.push_back(
            concat(lines.empty() ? "" : "and ", condition_label(model, condition, order)));
    }
    return lines;
}

std::string count_label(double count, std::string_view one, std::string_view many) {
    const std::string number =
        count == 0 || count >= 100 ? number_text(std::round(count)) : weight_text(count);
    return concat(with_commas(number), " ", number == "1" ? one : many);
}

std::string rows_label(double weight) {
    return count_label(weight, "row", "rows");
}

std::string rows_label(const Outcome& outcome) {
    return rows_label(has_rows(outcome) ? outcome.weight : 0);
}

std::string cover_label(const Outcome& outcome) {
    return "cover " + figure_label(has_rows(outcome) ? outcome.weight : 0, 3);
}

std::string share_label(const Outcome& outcome, std::uint32_t label) {
    const double share = class_share(outcome, label);
    return share > 0 ? percent_text(share) : "0%";
}

std::string support_label(const Outcome& outcome, std::uint32_t label) {
    return has_rows(outcome) ? concat(share_label(outcome, label), " of ", rows_label(outcome))
                             : rows_label(outcome);
}

std::string figure_label(double number, int digits) {
    return number < std::pow(10, digits) ? rounded(number, digits)
                                         : with_commas(number_text(std::round(number)));
}

std::string rate_label(double share) {
    return share < 0.1 ? rounded(100 * share, 2) + "%" : percent_text(share);
}

std::string featured_label(const Model& model, const Outcome& outcome, std::uint32_t featured) {
    return concat(rate_label(class_share(outcome, featured)), " ",
                  name_label(model.target.classes[featured]));
}

Lines featured_notes(const Model& model, const Outcome& outcome, std::uint32_t featured,
                     std::uint32_t predicted) {
    Lines notes = {rows_label(outcome.weight),
                   "predicts " + name_label(model.target.classes[predicted])};
    if (const double base = base_rate(model, featured); base > 0) {
        notes.insert(notes.begin(),
                     "lift " + figure_label(class_share(outcome, featured) / base, 2));
    }
    return notes;
}

std::string mean_label(double mean, double span) {
    const auto magnitude = [](double number) { return std::floor(std::log10(std::abs(number))); };
    if (mean == 0) {
        return "0";
    }
    // Zeros that only pad a rounded number would pass for digits.
    const double whole_digits = std::abs(mean) < 1e15 ? magnitude(mean) + 1 : 0;
    const double telling_digits = span > 0 ? magnitude(mean) - magnitude(span) + 3 : 6;
    const double digits = std::clamp(std::max(whole_digits, telling_digits), 3.0, 15.0);
    const std::string number = rounded(mean, static_cast<int>(digits));
    return std::abs(mean) < 10'000 ? number : with_commas(number); // it may be a year
}

std::string tooltip_text(std::string_view text) {
    return shortened(text, tooltip_columns);
}

} // namespace dt::picture
