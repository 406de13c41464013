#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

#include "core/base/json.hpp"
#include "core/render/formats.hpp"

namespace dt {
namespace {

std::string plain_text(const Model& model, Extent extent) {
    const Sheet lines = text_lines(model, extent);
    std::string text;
    for (std::size_t row = 0; row < lines.rows(); ++row) {
        text.append(row > 0 ? "\n" : "").append(lines.cell(row, 0));
    }
    return text;
}

struct Format {
    std::string_view name;
    std::string (*write)(const Model&, Extent);
};

constexpr std::array formats = {Format{"text", plain_text}, Format{"nested", nested_json}};

const Format& format_named(std::string_view name) {
    std::vector<std::string> names;
    for (const Format& format : formats) {
        if (format.name == lower_ascii(name)) {
            return format;
        }
        names.emplace_back(format.name);
    }
    throw Error(Fault::InvalidArgument, concat("unknown format ", in_quotes(name)),
                concat(suggest(name, names), " The formats are ", joined(names, ", "), "."));
}

Extent extent_of(std::string_view json) {
    const Json options = parse_options(json);
    const std::vector<std::string> names = {"max_depth", "tree"};
    std::array<std::optional<std::int64_t>, 2> values;
    for (const auto& [key, value] : options.items()) {
        const auto name = std::find(names.begin(), names.end(), lower_ascii(key));
        if (name == names.end()) {
            throw Error(Fault::InvalidArgument, concat("unknown option ", in_quotes(key)),
                        suggest(key, names));
        }
        if (value.is_number_integer()) {
            values.at(name - names.begin()) = value.get<std::int64_t>();
        } else if (!value.is_null()) {
            throw Error(Fault::InvalidArgument,
                        concat("invalid value ", clipped(value.dump(), 100), " for option ",
                               in_quotes(*name)),
                        "It is a whole number.");
        }
    }
    return {values[0], values[1]};
}

} // namespace

std::string export_model(const Model& model, std::string_view format, std::string_view options) {
    return format_named(format).write(model, extent_of(options));
}

} // namespace dt
