#include <algorithm>
#include <array>

#include "core/base/json_value.hpp"
#include "core/render/formats.hpp"

namespace dt {
namespace {

std::string plain_text(const Model& model, Extent extent) {
    const ResultSet lines = text_lines(model, extent);
    std::string text;
    for (std::size_t row = 0; row < lines.rows(); ++row) {
        text.append(row > 0 ? "\n" : "").append(lines.cell(row, 0));
    }
    return text;
}

struct Request {
    const Predictor& predictor;
    std::span<const std::string> columns;
    Extent extent = {};
    std::optional<std::string> class_name = {};
};

template <std::string (*write)(const Model&, Extent)>
std::string of_model(const Request& request) {
    return write(request.predictor.model(), request.extent);
}

std::string sql(const Request& request) {
    return sql_expression(request.predictor, request.columns, request.extent, request.class_name);
}

struct Format {
    std::string_view name;
    std::string (*write)(const Request&);
};

constexpr std::array formats = {
    Format{"text", of_model<plain_text>},  Format{"nested", of_model<nested_json>},
    Format{"code", of_model<pseudo_code>}, Format{"sql", sql},
    Format{"dot", of_model<dot_graph>},    Format{"mermaid", of_model<mermaid_chart>},
    Format{"svg", of_model<svg_picture>},  Format{"html", of_model<html_page>},
};

const Format& format_named(std::string_view name) {
    for (const Format& format : formats) {
        if (format.name == lower_ascii(name)) {
            return format;
        }
    }
    const std::vector<std::string> names = export_formats();
    throw Error(Fault::InvalidArgument, concat("unknown format ", in_quotes(name)),
                concat(suggest(name, names), " The formats are ", joined(names, ", "), "."));
}

[[noreturn]] void refuse_value(std::string_view name, const Json& value, const char* hint) {
    throw Error(
        Fault::InvalidArgument,
        concat("invalid value ", clipped(value.dump(), 100), " for option ", in_quotes(name)),
        hint);
}

std::int64_t whole_number(std::string_view name, const Json& value) {
    if (!value.is_number_integer()) {
        refuse_value(name, value, "It is a whole number.");
    }
    return value.is_number_unsigned() ? static_cast<std::int64_t>(std::min<std::uint64_t>(
                                            value.get<std::uint64_t>(), INT64_MAX))
                                      : value.get<std::int64_t>();
}

std::string class_name(const Json& value, const Format& format) {
    if (format.name != "sql") {
        throw Error(Fault::InvalidArgument,
                    concat("option \"class\" does not apply to the format ", format.name),
                    "Leave it out, or use the format sql.");
    }
    if (value.is_structured()) {
        refuse_value("class", value, "It is one of the model's classes.");
    }
    return value.is_string() ? value.get<std::string>() : value.dump();
}

void read_options(std::string_view json, const Format& format, Request& request) {
    const Json options = parse_options(json);
    const std::vector<std::string> names = {"max_depth", "tree", "class"};
    for (const auto& [key, value] : options.items()) {
        const std::string name = lower_ascii(key);
        if (std::find(names.begin(), names.end(), name) == names.end()) {
            throw Error(Fault::InvalidArgument, concat("unknown option ", in_quotes(key)),
                        suggest(key, names));
        }
        if (value.is_null()) {
            continue;
        }
        if (name == "class") {
            request.class_name = class_name(value, format);
        } else {
            (name == "tree" ? request.extent.tree : request.extent.max_depth) =
                whole_number(name, value);
        }
    }
}

} // namespace

std::vector<std::string> export_formats() {
    std::vector<std::string> names(formats.size());
    std::ranges::transform(formats, names.begin(), &Format::name);
    return names;
}

std::string export_model(const Predictor& predictor, std::span<const std::string> columns,
                         std::string_view format, std::string_view options) {
    const Format& chosen = format_named(format);
    Request request{predictor, columns};
    read_options(options, chosen, request);
    const Extent extent = request.extent;
    if (!predictor.model().is_ensemble() ||
        (chosen.name == "sql" && !extent.tree && !extent.max_depth)) {
        return chosen.write(request);
    }
    const Model one = chosen_tree(predictor.model(), extent.tree);
    return chosen.write({Predictor(one), columns, {extent.max_depth, {}}, request.class_name});
}

} // namespace dt
