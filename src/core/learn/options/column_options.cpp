// The options by which fit_agg chooses its columns.
#include <set>

#include "core/base/json_value.hpp"
#include "core/learn/options/one_option.hpp"

namespace dt {

std::string take_column_options(std::string_view json, ColumnChoice& choice) {
    const Json given = parse_options(json);
    Json others = Json::object();
    std::set<std::string> taken;
    for (const auto& [key, value] : given.items()) {
        const std::string name = lower_ascii(key);
        const OptionSpec spec{.name = name, .kind = OptionSpec::Kind::Columns, .description = {}};
        if (!is_column_argument(name)) {
            others[key] = value;
        } else if (value.is_null()) {
            continue;
        } else if (!taken.insert(name).second) {
            refuse_repeated(name);
        } else if (name == "features") {
            choice.features = checked(spec, value, {}).get<std::vector<std::string>>();
        } else if (name == "exclude") {
            checked(spec, value, {}).get_to(choice.exclude);
        } else if (value.is_string()) {
            choice.weight = value.get<std::string>();
        } else {
            refuse_value(spec, value, "It is the name of a column.");
        }
    }
    return others.dump();
}

} // namespace dt
