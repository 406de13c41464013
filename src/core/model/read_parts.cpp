#include "core/model/read_parts.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/interrupts.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/data/value.hpp"

namespace dt {
namespace {

constexpr double least_weight = 1e-30;
constexpr double most_weight = 1e30;

// Which classes are present is hard to predict, so this takes no branch on it.
void read_all_classes(const ModelPart& part, std::size_t class_count,
                      SmallVector<ClassWeight>& classes) {
    ModelPart::Items weights(part, class_count);
    classes.resize(class_count, boost::container::default_init);
    ClassWeight* end = classes.begin();
    for (std::uint32_t label = 0; label < class_count; ++label) {
        *end = {label, weights.next().number(0, most_weight)};
        end += end->weight > 0 ? 1 : 0;
    }
    classes.resize(end - classes.begin(), boost::container::default_init);
}

void read_listed_classes(const ModelPart& part, std::size_t class_count,
                         SmallVector<ClassWeight>& classes) {
    const std::size_t count = part.member_count();
    Jsonb::Cursor keys = part.value().items();
    Jsonb::Cursor weights = part.value().items_from(count);
    for (std::size_t i = 0; i < count; ++i) {
        const std::string_view key = keys.next().text();
        std::size_t label = class_count;
        std::from_chars(key.data(), key.data() + key.size(), label);
        if (label >= class_count || std::to_string(label) != key) {
            part.refuse(concat("has the key ", in_quotes(key), ", which is no class's number"));
        }
        const double weight = ModelPart(weights.next(), part, key).number(0, most_weight);
        if (weight > 0) {
            classes.push_back({static_cast<std::uint32_t>(label), weight});
        }
    }
    std::ranges::sort(classes, {}, &ClassWeight::label);
}

} // namespace

// NOLINTNEXTLINE(misc-no-recursion): it ends at the limit
void check_nesting(Jsonb value, std::size_t level) {
    if (!value.is_array() && !value.is_object()) {
        return;
    }
    check_interrupts();
    if (level > limits::json_nesting) {
        throw Error(Fault::DamagedModel, concat("damaged model: nested more than ",
                                                limits::json_nesting, " levels deep"));
    }
    Jsonb::Cursor items = value.items_from(value.is_object() ? value.size() : 0);
    for (std::size_t left = value.size(); left > 0; --left) {
        check_nesting(items.next(), level + 1);
    }
}

std::vector<double> read_numbers(const ModelPart& part, std::size_t fewest, std::size_t most,
                                 double least, double greatest) {
    std::vector<double> numbers(part.size(fewest, most));
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = part.at(i).number(least, greatest);
    }
    return numbers;
}

Point read_bound(const ModelPart& part, const Feature& feature) {
    if (feature.has_categories()) {
        const auto found = std::ranges::find(feature.categories, part.text());
        if (found == feature.categories.end()) {
            part.refuse(concat("is not a category of ", in_quotes(feature.name)));
        }
        return {found - feature.categories.begin()};
    }
    const std::optional<Point> bound = parse_point(feature.type, part.text());
    if (!bound ||
        (feature.type == Type::Integer && point_text(feature.type, *bound) != part.text())) {
        part.refuse(concat("is not a threshold of type ", type_name(feature.type)));
    }
    return *bound;
}

void read_categories(const ModelPart& part, const Feature& feature,
                     std::vector<std::uint32_t>& categories) {
    categories.resize(part.size(0, feature.ordered ? 0 : feature.categories.size()));
    ModelPart::Items items(part, categories.size());
    for (std::uint32_t& category : categories) {
        category = items.next().index(feature.categories.size());
    }
    if (!std::is_sorted(categories.begin(), categories.end())) {
        std::sort(categories.begin(), categories.end());
    }
}

void read_outcome(const ModelPart& weight, const ModelPart& value, const Model& model,
                  Outcome& outcome) {
    outcome.weight = weight.number(least_weight, most_weight);
    outcome.classes.clear();
    if (model.shrinkage == 0) { // Shrinking overwrites them.
        outcome.probabilities.clear();
    }
    outcome.squared_error = 0;
    outcome.value = model.holds_numbers() ? read_term(value, model) : 0;
    if (model.holds_numbers()) {
        return;
    }
    const std::size_t class_count = model.target.classes.size();
    if (value.is_array()) {
        read_all_classes(value, class_count, outcome.classes);
    } else {
        read_listed_classes(value, class_count, outcome.classes);
    }
    double sum = 0;
    for (const ClassWeight& part : outcome.classes) {
        sum += part.weight;
    }
    if (std::abs(sum - outcome.weight) > 1e-9 * outcome.weight) {
        value.refuse(concat("adds up to ", sum, ", not its weight ", outcome.weight));
    }
}

} // namespace dt
