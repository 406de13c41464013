#include "core/model/read_parts.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/data/value.hpp"

namespace dt {
namespace {

constexpr double least_weight = 1e-30;
constexpr double most_weight = 1e30;

SmallVector<ClassWeight> read_classes(const ModelPart& part, std::size_t class_count) {
    SmallVector<ClassWeight> classes;
    const auto add = [&](std::size_t label, const ModelPart& weight) {
        if (weight.number(0, most_weight) > 0) {
            classes.push_back({static_cast<std::uint32_t>(label), weight.number(0, most_weight)});
        }
    };
    if (part.is_array()) {
        for (std::size_t label = 0; label < part.size(class_count, class_count); ++label) {
            add(label, part.at(label));
        }
        return classes;
    }
    for (const std::string& key : part.keys()) {
        std::size_t label = class_count;
        std::from_chars(key.data(), key.data() + key.size(), label);
        if (label >= class_count || concat(label) != key) {
            part.refuse(concat("has the key ", in_quotes(key), ", which is no class's number"));
        }
        add(label, part[key]);
    }
    std::ranges::sort(classes, {}, &ClassWeight::label);
    return classes;
}

} // namespace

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

std::vector<std::uint32_t> read_categories(const ModelPart& part, const Feature& feature) {
    std::vector<std::uint32_t> categories(
        part.size(0, feature.ordered ? 0 : feature.categories.size()));
    for (std::size_t i = 0; i < categories.size(); ++i) {
        categories[i] = part.at(i).index(feature.categories.size());
    }
    std::sort(categories.begin(), categories.end());
    return categories;
}

Outcome read_outcome(const ModelPart& weight, const ModelPart& value, const Model& model) {
    Outcome outcome;
    outcome.weight = weight.number(least_weight, most_weight);
    if (model.holds_numbers()) {
        outcome.value = value.number(-limits::target_size, limits::target_size);
        return outcome;
    }
    outcome.classes = read_classes(value, model.target.classes.size());
    double sum = 0;
    for (const ClassWeight& part : outcome.classes) {
        sum += part.weight;
    }
    if (std::abs(sum - outcome.weight) > 1e-9 * outcome.weight) {
        value.refuse(concat("adds up to ", sum, ", not its weight ", outcome.weight));
    }
    return outcome;
}

} // namespace dt
