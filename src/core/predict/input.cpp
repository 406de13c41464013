#include "core/predict/input.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/interrupts.hpp"
#include "core/base/text.hpp"

namespace dt {

namespace {

// Python spells a boolean "True" and a whole number "1.0", which would pass for new categories.
bool is_misspelled(std::span<const std::string> categories, Type type) {
    bool has_any = categories.empty();
    for (const std::string& name : categories) {
        const std::optional<Point> point = parse_point(type, name);
        if (point && point_text(type, *point) != name) {
            return true;
        }
        has_any = has_any || point;
    }
    return !has_any;
}

} // namespace

InputConverter::InputConverter(const Feature& feature, Unseen unseen)
    : feature_(&feature),
      is_plain_(!feature.has_categories() && !feature.part && !feature.zero_is_missing),
      unseen_(unseen) {
    for (const std::string& category : feature.categories) {
        if (is_textual(feature.type)) {
            categories_.add(category);
        } else {
            categories_.add(key_entry(parse_point(feature.type, category).value_or(Point{}).key));
        }
    }
    categories_.spread();
    for (auto type = static_cast<std::size_t>(Type::Boolean);
         feature.is_imported && is_textual(feature.type) && type < is_misspelled_.size(); ++type) {
        check_interrupts();
        is_misspelled_[type] = is_misspelled(feature.categories, static_cast<Type>(type));
    }
    // A char(n) comes without its padding, so it would miss a name that kept some.
    is_misspelled_[static_cast<std::size_t>(Type::Char)] =
        feature.is_imported && std::ranges::any_of(feature.categories, [](const std::string& name) {
            return name.ends_with(' ');
        });
}

bool InputConverter::always_takes(Type type) const {
    const Type wanted = feature_->column_type();
    const bool converts = type == wanted || (is_number(type) && is_number(wanted)) ||
                          (is_textual(type) && is_textual(wanted) && wanted != Type::Uuid);
    return converts && !is_misspelled_[static_cast<std::size_t>(type)] &&
           (!feature_->has_categories() || unseen_ != Unseen::Error);
}

Input InputConverter::convert_known(const Value& value) const {
    const Type type = feature_->column_type();
    if (is_textual(value.type)) {
        return from_text(value.text, value);
    }
    const std::optional<Key> key = key_from_bits(value.type, value.bits);
    if (!key) {
        return {};
    }
    const bool wants_double = type == Type::Double || type == Type::Numeric;
    if (value.type == type ||
        (wants_double && (value.type == Type::Double || value.type == Type::Numeric))) {
        return from_point({*key}, value);
    }
    if (wants_double && value.type == Type::Integer) {
        return from_point({key_of(static_cast<double>(*key))}, value);
    }
    // By way of its spelling, so that the real 5.1 and the double 5.1 are one value.
    return from_text(point_text(value.type, {*key}), value);
}

// NOLINTNEXTLINE(misc-no-recursion): it goes one level deep
Input InputConverter::from_text(std::string_view text, const Value& value) const {
    const Type type = feature_->column_type();
    std::string storage;
    if (is_textual(type)) {
        if (const auto spelled = parse_textual(type, text, storage)) {
            return look_up(*spelled, value);
        }
    } else if (const std::optional<Point> point = parse_point(type, text)) {
        return from_point(*point, value);
    } else if (is_number(type) && is_nan_text(text)) {
        return {};
    } else if (feature_->is_imported && is_number(type) && (text == "true" || text == "false")) {
        return from_text(text == "true" ? "1" : "0", value);
    }
    throw Error(
        Fault::InvalidValue,
        concat("value ", in_quotes(text), " of column ", in_quotes(feature_->name),
               " cannot be converted to ", type_name(type)),
        type == Type::Interval ? "Write an interval as in 3 days 04:00:00, or P3DT4H."
        : is_temporal(type)    ? "Write dates and times in ISO 8601, as in 2024-03-01T14:30:00."
        : feature_->is_imported && is_number(type)
            ? R"(If the column holds categories, list them in the option "categories" of import, as they were numbered in training.)"
            : "Pass a value of the column's type, or NULL if it is unknown.");
}

Input InputConverter::from_point(Point point, const Value& value) const {
    if (is_plain_) {
        return {point, true};
    }
    if (feature_->zero_is_missing) {
        return {point, std::abs(number_of(point.key)) > Feature::near_zero};
    }
    if (feature_->part) {
        const std::optional<Key> key = feature_->part->of(point.key);
        return {{key.value_or(0)}, key.has_value()};
    }
    return point.beyond == Point::Beyond::Nothing ? look_up(key_entry(point.key), value)
                                                  : unseen(value);
}

Input InputConverter::unseen(const Value& value) const {
    if (is_misspelled_[static_cast<std::size_t>(value.type)]) {
        throw Error(
            Fault::WrongType,
            concat("the categories of column ", in_quotes(feature_->name), " are the texts ",
                   quoted_list(feature_->categories), ", which is not how the type ",
                   type_name(value.type), " is spelled"),
            R"(List them in the column's type, and in that order, in the option "categories" of import.)");
    }
    if (unseen_ == Unseen::Error) {
        throw Error(
            Fault::InvalidValue,
            concat("value ", in_quotes(value_text(value)), " of column ", in_quotes(feature_->name),
                   " was not met in training"),
            feature_->is_imported
                ? "Its encoder refuses new categories. Fit that with handle_unknown='ignore'."
                : "Train on newer rows, or with the option \"unseen\" set to \"typical\".");
    }
    const bool is_typical = unseen_ == Unseen::Typical && !feature_->categories.empty();
    return is_typical ? Input{{typical_category(*feature_)}, true} : Input{};
}

} // namespace dt
