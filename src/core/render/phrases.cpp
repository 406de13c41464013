#include "core/render/phrases.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/text.hpp"
#include "core/model/conditions.hpp"
#include "core/render/sql_text.hpp"

namespace dt {
namespace {

using Categories = std::vector<std::uint32_t>;

bool is_control(char letter) {
    return static_cast<unsigned char>(letter) < ' ' || letter == 0x7F;
}

// An identifier with a control character needs Unicode escapes to stay on one line.
std::string escaped_identifier(std::string_view name) {
    constexpr std::string_view hex = "0123456789ABCDEF";
    std::string quoted = "U&\"";
    for (const char letter : name) {
        if (is_control(letter)) {
            quoted += concat("\\00", hex.substr(letter / 16, 1), hex.substr(letter % 16, 1));
        } else {
            quoted.append(letter == '"' || letter == '\\' ? 2 : 1, letter);
        }
    }
    return quoted + '"';
}

std::string inner_phrase(const Accessor& accessor, Type type) {
    return std::ranges::any_of(accessor.column, is_control)
               ? accessor.sql(escaped_identifier(accessor.column), type)
               : accessor.sql(type);
}

// This is what a comparison has on its left.
std::string operand_phrase(const Feature& feature) {
    return is_membership(feature) ? concat("(", feature_phrase(feature), ")")
                                  : feature_phrase(feature);
}

std::string answer_phrase(const Feature& feature, bool answer) {
    return concat(answer ? "" : "NOT ", feature_phrase(feature));
}

// Words are in capitals where the phrase around them is SQL.
std::string keyword(const Feature& feature, std::string_view capitals) {
    return feature.accessor ? std::string(capitals) : lower_ascii(capitals);
}

std::string categories_phrase(const Feature& feature, const Categories& categories, bool negated) {
    const std::string names = join_each(categories, ", ", [&](std::uint32_t i) {
        return value_phrase(feature, feature.categories[i]);
    });
    return categories.size() == 1
               ? concat(negated ? "<> " : "= ", names)
               : concat(keyword(feature, negated ? "NOT IN (" : "IN ("), names, ")");
}

std::string range_phrase(const Feature& feature, const Condition& range, bool follows_name) {
    const auto bound = [&](Point point) {
        const std::string text = threshold_text(feature, point);
        return feature.has_categories() || feature.accessor ? value_phrase(feature, text) : text;
    };
    const std::string conjunction =
        feature.accessor && follows_name ? concat(" AND ", operand_phrase(feature), " ") : " and ";
    return concat(range.above ? "> " + bound(*range.above) : "",
                  range.above && range.up_to ? conjunction : "",
                  range.up_to ? "<= " + bound(*range.up_to) : "");
}

std::string shares_phrase(const Model& model, const Outcome& outcome) {
    constexpr std::size_t most_shown = 4;
    std::vector<ClassWeight> largest(outcome.classes.begin(), outcome.classes.end());
    std::ranges::stable_sort(largest, std::greater(), &ClassWeight::weight);
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < std::min(largest.size(), most_shown); ++i) {
        parts.push_back(concat(readable(model.target.classes[largest[i].label]), " ",
                               percent_text(largest[i].weight / outcome.weight)));
    }
    if (largest.size() > most_shown) {
        parts.push_back(concat(largest.size() - most_shown, " more"));
    }
    return joined(parts, ", ");
}

// The phrase is empty where every known value leads to the node.
std::string known_values_phrase(const Model& model, const Tree& tree, NodeId id,
                                bool follows_name) {
    const Node& node = tree.nodes[id];
    const Node& parent = tree.nodes[node.parent];
    const Feature& feature = model.features[parent.feature];
    if (feature.ordered) {
        return range_phrase(feature, branch_condition(model, tree, id).value(), follows_name);
    }
    const CategoryList list = categories_leading_to(model, tree, id);
    return list.categories.empty() ? "" : categories_phrase(feature, list.categories, list.negated);
}

std::string or_null(const Tree& tree, NodeId id, const std::string& known,
                    const std::string& words) {
    return tree.nodes[tree.nodes[id].parent].sends_unknown_to(id) ? known + words : known;
}

std::string branch_phrase(const Model& model, const Tree& tree, NodeId id, bool follows_name) {
    const Node& node = tree.nodes[id];
    const Feature& feature = model.features[tree.nodes[node.parent].feature];
    if (node.branch.kind == Branch::Kind::Among && node.branch.categories.empty()) {
        return feature.zero_is_missing ? "is null or 0" : keyword(feature, "IS NULL");
    }
    const std::string known = known_values_phrase(model, tree, id, follows_name);
    const std::string but_zero = leaves_out_zero(model, tree, id) ? " and not 0" : "";
    if (known.empty()) {
        return keyword(feature, "IS NOT NULL") + but_zero;
    }
    return or_null(tree, id, known + but_zero,
                   follows_name || !feature.accessor ? or_null_phrase(feature) : " or null");
}

} // namespace

bool has_rows(const Outcome& outcome) {
    constexpr double token_weight = 1e-12;
    return std::abs(outcome.weight / token_weight - 1) > 1e-6;
}

std::string weight_text(double weight) {
    if (weight == 0) {
        return "0";
    }
    const double scale = std::pow(10, std::max(1.0, std::ceil(-std::log10(weight))));
    return number_text(std::round(weight * scale) / scale);
}

std::string percent_text(double share) {
    const double percent = std::round(100 * share);
    return percent == 0 ? "<1%" : percent == 100 && share < 1 ? ">99%" : concat(percent, "%");
}

std::string rounded(double number, int digits) {
    return number_text(to_digits(number, digits));
}

std::string readable(std::string_view text) {
    const bool has_punctuation = text.find_first_of(",:'()[]|") != std::string_view::npos;
    return has_punctuation || lower_ascii(text) == "null" ? sql_literal(text)
                                                          : readable_alone(text);
}

std::string feature_phrase(const Feature& feature) {
    return sql_part(feature, feature.accessor
                                 ? inner_phrase(*feature.accessor, feature.column_type())
                                 : readable(feature.name));
}

std::string value_phrase(const Feature& feature, std::string_view text) {
    if (!feature.accessor) {
        return readable(text);
    }
    const bool is_bare =
        feature.type == Type::Boolean || (is_number(feature.type) && !text.ends_with("Infinity"));
    return is_bare ? std::string(text) : sql_literal(text);
}

std::string or_null_phrase(const Feature& feature) {
    return feature.accessor          ? concat(" OR ", operand_phrase(feature), " IS NULL")
           : feature.zero_is_missing ? " or null or 0"
                                     : " or null";
}

bool leaves_out_zero(const Model& model, const Tree& tree, NodeId id) {
    const Node& parent = tree.nodes[tree.nodes[id].parent];
    if (!model.features[parent.feature].zero_is_missing || parent.sends_unknown_to(id)) {
        return false;
    }
    const std::optional<Condition> range = branch_condition(model, tree, id);
    return range && range->admits({key_of(0.0)});
}

std::string any_other_phrase(const Feature& feature) {
    return (feature.accessor ? operand_phrase(feature) : readable(feature.name)) + " is any other";
}

std::string readable_alone(std::string_view text) {
    const bool is_plain =
        !text.empty() && text == trimmed(text) && std::ranges::none_of(text, is_control);
    return is_plain ? std::string(text) : sql_literal(text);
}

CategoryList categories_leading_to(const Model& model, const Tree& tree, NodeId id) {
    const Node& node = tree.nodes[id];
    if (node.branch.kind == Branch::Kind::Among) {
        return {node.branch.categories, false};
    }
    Categories others = listed_categories(tree, tree.nodes[node.parent]);
    // Of categories that are bare numbers, an imported model knows only those that splits list.
    const Feature& feature = model.features[tree.nodes[node.parent].feature];
    if (others.empty() || (feature.is_imported && feature.type == Type::Integer)) {
        return {std::move(others), true};
    }
    Categories own = unlisted_categories(model, tree, node.parent);
    const bool is_shorter = !own.empty() && own.size() <= std::max<std::size_t>(others.size(), 3);
    return {std::move(is_shorter ? own : others), !is_shorter};
}

std::string values_phrase(const Model& model, const Tree& tree, NodeId id) {
    return branch_phrase(model, tree, id, false);
}

std::optional<bool> answer_leading_to(const Model& model, const Tree& tree, NodeId id) {
    const std::uint32_t tested = tree.nodes[tree.nodes[id].parent].feature;
    const Feature& feature = model.features[tested];
    if (!is_membership(feature)) {
        return std::nullopt;
    }
    if (feature.ordered) {
        const std::optional<Condition> range = branch_condition(model, tree, id);
        return range ? admitted_answer(feature, *range) : std::nullopt;
    }
    const CategoryList list = categories_leading_to(model, tree, id);
    return admitted_answer(feature, {tested, {}, {}, list.categories}, list.negated);
}

std::string condition_phrase(const Model& model, const Tree& tree, NodeId node) {
    const Feature& feature = model.features[tree.nodes[tree.nodes[node].parent].feature];
    if (const std::optional<bool> answer = answer_leading_to(model, tree, node)) {
        return or_null(tree, node, answer_phrase(feature, *answer), or_null_phrase(feature));
    }
    return concat(operand_phrase(feature), " ", branch_phrase(model, tree, node, true));
}

Categories unlisted_categories(const Model& model, const Tree& tree, NodeId id) {
    const Node& node = tree.nodes[id];
    std::vector<char> is_taken(model.features[node.feature].categories.size());
    const auto take_listed = [&](const Node& split) {
        for (const NodeId child : split.children) {
            for (const std::uint32_t category : tree.nodes[child].branch.categories) {
                is_taken[category] = 1;
            }
        }
    };
    take_listed(node);
    Categories possible;
    for (const Node* below = &node; below->parent != no_node && possible.empty();
         below = &tree.nodes[below->parent]) {
        const Node& above = tree.nodes[below->parent];
        if (above.feature == node.feature) {
            possible = below->branch.categories;
            if (possible.empty()) {
                take_listed(above);
            }
        }
    }
    if (possible.empty()) {
        possible.resize(is_taken.size());
        std::iota(possible.begin(), possible.end(), 0);
    }
    std::erase_if(possible, [&](std::uint32_t category) { return is_taken[category] != 0; });
    return possible;
}

bool has_empty_branch(const Model& model, const Tree& tree, NodeId id) {
    const Node& node = tree.nodes[id];
    const auto is_rest = [&](NodeId c) { return tree.nodes[c].branch.kind == Branch::Kind::Rest; };
    return !node.is_leaf() && std::ranges::none_of(node.children, is_rest) &&
           !unlisted_categories(model, tree, id).empty();
}

std::string conditions_phrase(const Model& model, std::span<const Condition> conditions) {
    const bool is_sql = std::ranges::all_of(conditions, [&](const Condition& condition) {
        return model.features[condition.feature].accessor.has_value();
    });
    return join_each(conditions, is_sql ? " AND " : " and ", [&](const Condition& condition) {
        const Feature& feature = model.features[condition.feature];
        if (const std::optional<bool> answer = admitted_answer(feature, condition)) {
            return answer_phrase(feature, *answer);
        }
        return concat(operand_phrase(feature), " ",
                      feature.ordered ? range_phrase(feature, condition, true)
                                      : categories_phrase(feature, condition.categories, false));
    });
}

std::string prediction_phrase(const Model& model, const Outcome& outcome, const Verdict& verdict) {
    constexpr int digits = 6;
    return model.is_regression() ? rounded(outcome.value, digits) : readable(verdict.prediction);
}

std::string outcome_phrase(const Model& model, const Outcome& outcome, const Verdict& verdict) {
    if (!model.has_weights()) {
        return concat(prediction_phrase(model, outcome, verdict),
                      model.is_regression() ? ""
                                            : concat(" [", shares_phrase(model, outcome), "]"));
    }
    if (!has_rows(outcome)) {
        return prediction_phrase(model, outcome, verdict) + " (0)";
    }
    if (model.has_rates()) {
        return concat(
            prediction_phrase(model, outcome, verdict), " (events ", weight_text(outcome.events),
            ", exposure ",
            outcome.weight < 100 ? rounded(outcome.weight, 3) : weight_text(outcome.weight), ")");
    }
    const std::string start =
        concat(prediction_phrase(model, outcome, verdict), " (", weight_text(outcome.weight));
    if (!model.has_errors) {
        return start + ")";
    }
    if (model.is_regression()) {
        return concat(start, ") [sd ", rounded(std::sqrt(verdict.errors / outcome.weight), 3), "]");
    }
    return concat(start, verdict.errors > 0 ? "/" + weight_text(verdict.errors) : "", ") [",
                  shares_phrase(model, outcome), "]");
}

} // namespace dt
