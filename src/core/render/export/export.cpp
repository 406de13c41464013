#include <algorithm>
#include <array>

#include "core/base/json_value.hpp"
#include "core/render/export/option_values.hpp"
#include "core/render/formats.hpp"
#include "core/render/picture/featured_class.hpp"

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
    std::optional<std::string> title = {};
    std::string origin = {};
    Dialect dialect = Dialect::Postgresql;
};

template <std::string (*write)(const Model&, Extent)>
std::string of_model(const Request& request) {
    return write(request.predictor.model(), request.extent);
}

Presentation presentation_of(const Request& request) {
    const Model& model = request.predictor.model();
    if (request.class_name && model.is_regression()) {
        throw Error(Fault::WrongType, "option \"class\" does not apply to a tree of numbers",
                    "Leave it out. Regression trees and the trees of boosting have no classes.");
    }
    return {request.title,
            request.class_name ? request.predictor.label_named(*request.class_name)
                               : rare_class(model),
            request.origin};
}

template <std::string (*draw)(const Model&, Extent, const Presentation&)>
std::string drawn(const Request& request) {
    return draw(request.predictor.model(), request.extent, presentation_of(request));
}

std::string html(const Request& request) {
    return html_page(request.predictor.model(), request.columns, request.extent,
                     presentation_of(request));
}

std::string sql(const Request& request) {
    return sql_expression(request.predictor, request.columns, request.extent, request.class_name,
                          request.dialect);
}

struct Format {
    std::string_view name;
    std::string (*write)(const Request&);
    bool is_visual = false;
};

constexpr std::array formats = {
    Format{"text", of_model<plain_text>},    Format{"nested", of_model<nested_json>},
    Format{"code", of_model<pseudo_code>},   Format{"sql", sql},
    Format{"dot", drawn<dot_graph>, true},   Format{"mermaid", drawn<mermaid_chart>, true},
    Format{"svg", drawn<svg_picture>, true}, Format{"html", html, true},
};

const Format& format_named(std::string_view name) {
    for (const Format& format : formats) {
        if (format.name == lower_ascii(name)) {
            return format;
        }
    }
    const std::vector<std::string> names = export_formats();
    throw Error(Fault::InvalidArgument, concat("unknown format ", in_quotes(name)),
                lower_ascii(name) == "onnx"
                    ? "Use export_onnx."
                    : concat(suggest(name, names), " The formats are ", joined(names, ", "), "."));
}

std::string class_name(const Json& value, const Format& format) {
    if (format.name != "sql" && !format.is_visual) {
        throw Error(Fault::InvalidArgument,
                    concat("option \"class\" does not apply to the format ", format.name),
                    "Leave it out, or use the format sql, svg, dot, mermaid or html.");
    }
    return class_option(value);
}

std::string title_text(const Json& value, const Format& format) {
    if (!format.is_visual) {
        throw Error(Fault::InvalidArgument,
                    concat("option \"title\" does not apply to the format ", format.name),
                    "Leave it out, or use the format svg, dot, mermaid or html.");
    }
    return title_option(value);
}

Dialect dialect_named(const Json& value, const Format& format) {
    if (format.name != "sql") {
        throw Error(Fault::InvalidArgument,
                    concat("option \"dialect\" does not apply to the format ", format.name),
                    "Leave it out, or use the format sql.");
    }
    const std::string name = value.is_string() ? lower_ascii(value.get<std::string>()) : "";
    const auto* found = std::ranges::find(dialect_names, name);
    if (found == dialect_names.end()) {
        refuse_option_value("dialect", value, "It is postgresql, standard, sqlite or duckdb.");
    }
    return static_cast<Dialect>(found - dialect_names.begin());
}

void read_options(std::string_view json, const Format& format, Request& request) {
    const Json options = parse_options(json);
    const std::vector<std::string> names = {"max_depth", "tree", "class", "title", "dialect"};
    for (const auto& [key, value] : options.items()) {
        const std::string name = known_option(key, names);
        if (value.is_null()) {
            continue;
        }
        if (name == "class") {
            request.class_name = class_name(value, format);
        } else if (name == "title") {
            request.title = title_text(value, format);
        } else if (name == "dialect") {
            request.dialect = dialect_named(value, format);
        } else {
            (name == "tree" ? request.extent.tree : request.extent.max_depth) =
                whole_number_option(name, value);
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
    const std::string origin =
        concat("Tree ", extent.tree.value_or(0), " is 1 of ", predictor.model().trees.size(),
               " in the model, and is shown alone.");
    return chosen.write({Predictor(one),
                         columns,
                         {extent.max_depth, {}},
                         request.class_name,
                         request.title,
                         origin,
                         request.dialect});
}

} // namespace dt
