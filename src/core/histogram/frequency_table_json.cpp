#include "core/histogram/frequency_table_json.hpp"

#include "core/base/json_value.hpp"
#include "core/base/text.hpp"

namespace dt {
namespace {

constexpr std::string_view context = "invalid frequency table";

[[noreturn]] void refuse(const std::string& problem) {
    throw Error(Fault::InvalidArgument, concat(context, ": ", problem),
                "Pass a result of class_counts, frequency_table or merge_frequencies.");
}

std::string value_json(Type type, const std::string& text) {
    const bool is_bare = type == Type::Boolean || (is_number(type) && !text.ends_with("Infinity"));
    return is_bare ? text : json_string(text);
}

// Takes the cells of `value` off the front of `cells`.
std::string counts_json(std::span<const FrequencyTable::Cell>& cells, Code value,
                        std::size_t classes) {
    std::string text = "[";
    for (StatisticId label = 0; label < classes; ++label) {
        const bool present = !cells.empty() && cells[0].value == value && cells[0].label == label;
        text.append(label > 0 ? "," : "");
        text.append(present ? decimal_text(cells[0].count, count_places) : "0");
        cells = cells.subspan(present ? 1 : 0);
    }
    return text + "]";
}

Count read_count(const Json& count) {
    const auto number = parse_decimal(digits_of(count).value_or(""), count_places);
    if (!number || number->floor < 0) {
        refuse("a count is not a number of 0 or more");
    }
    return number->floor;
}

const Json& read_array(const Json& document, const char* key) {
    if (!document.contains(key) || !document[key].is_array()) {
        refuse(concat(in_quotes(key), " is not an array"));
    }
    return document[key];
}

std::vector<std::string> read_strings(const Json& document, const char* key) {
    std::vector<std::string> strings;
    for (const Json& item : read_array(document, key)) {
        if (!item.is_string()) {
            refuse(concat(in_quotes(key), " holds something other than a string"));
        }
        strings.push_back(item.get<std::string>());
    }
    return strings;
}

// Returns the value as a Dictionary entry.
std::string read_value(const Json& value, Type type) {
    std::string text = value.is_string()    ? value.get<std::string>()
                       : value.is_boolean() ? value.dump()
                                            : digits_of(value).value_or("");
    if (is_textual(type) && value.is_string()) {
        return text;
    }
    const std::optional<Point> point = is_textual(type) ? std::nullopt : parse_point(type, text);
    if (!point || point->beyond != Point::Beyond::Nothing) {
        refuse(concat("value ", in_quotes(text), " is not of type ", type_name(type)));
    }
    return std::string(key_entry(point->key));
}

FrequencyTable read_table(const Json& document) {
    const Json name = document.value("type", Json());
    const auto type = name.is_string() ? type_named(name.get<std::string>()) : std::nullopt;
    if (!type) {
        refuse("\"type\" does not name a supported type");
    }
    FrequencyTable table(type, type == Type::Enum ? read_strings(document, "order")
                                                  : std::vector<std::string>());
    const std::vector<std::string> classes = read_strings(document, "classes");
    const auto add_counts = [&](std::optional<std::string_view> value, const Json& counts) {
        if (!counts.is_array() || counts.size() != classes.size()) {
            refuse(concat("a row of counts is not an array of length ", classes.size()));
        }
        for (std::size_t i = 0; i < classes.size(); ++i) {
            table.add(value, classes[i], read_count(counts[i]));
        }
    };

    const Json& values = read_array(document, "values");
    const Json& counts = read_array(document, "counts");
    if (values.size() != counts.size()) {
        refuse(concat(values.size() == 1 ? "there is 1 value"
                                         : concat("there are ", values.size(), " values"),
                      " but ", counts.size(), counts.size() == 1 ? " row" : " rows", " of counts"));
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
        add_counts(read_value(values[i], *type), counts[i]);
    }
    add_counts(std::nullopt, read_array(document, "unknown"));
    return table;
}

} // namespace

std::string write_frequency_table(const FrequencyTable& table) {
    const FrequencyTable::Listing listing = table.list();
    std::span<const FrequencyTable::Cell> cells = listing.cells;
    JsonObject object;
    const std::optional<Type> type = table.value_type();
    if (!type) {
        for (const FrequencyTable::Cell& entry : cells) {
            object.add(listing.classes[entry.label], decimal_text(entry.count, count_places));
        }
        return object.text();
    }

    Code value = 0;
    object.add("type", json_string(type_name(*type)))
        .add("classes", json_array(listing.classes, json_string))
        .add("values", json_array(listing.values,
                                  [&](const std::string& text) { return value_json(*type, text); }))
        .add("counts", json_array(listing.values, [&](const std::string&) {
                 return counts_json(cells, value++, listing.classes.size());
             }));
    object.add("unknown", counts_json(cells, unknown_value, listing.classes.size()));
    if (type == Type::Enum) {
        object.add("order", json_array(table.enum_labels(), json_string));
    }
    return object.text();
}

FrequencyTable read_frequency_table(std::string_view json) {
    const Json document = parse_json(json, Fault::InvalidArgument, context, Fractions::AsDigits);
    if (!document.is_object()) {
        refuse("it is not a JSON object");
    }
    // Classes may have any names, "counts" too, but their counts are never arrays.
    if (std::ranges::any_of(document.items(), &Json::is_array, &Json::Object::value_type::second)) {
        return read_table(document);
    }
    FrequencyTable table(std::nullopt);
    for (const auto& [label, count] : document.items()) {
        table.add(std::nullopt, label, read_count(count));
    }
    return table;
}

} // namespace dt
