#include "core/jobs/report_options.hpp"

#include "core/base/json_value.hpp"
#include "core/render/export/option_values.hpp"
#include "core/render/view.hpp"

namespace dt::report {

Options::Options(std::string_view json, const Predictor& predictor) {
    const Json given = parse_options(json);
    const std::vector<std::string> names = {"class", "title", "source", "max_depth"};
    for (const auto& [key, value] : given.items()) {
        const std::string name = known_option(key, names);
        if (value.is_null()) {
            continue;
        }
        if (name == "class") {
            if (predictor.model().is_regression()) {
                throw Error(Fault::WrongType,
                            "option \"class\" does not apply to a model of numbers",
                            "Leave it out.");
            }
            named_class = predictor.label_named(class_option(value));
        } else if (name == "title") {
            title = title_option(value);
        } else if (name == "source") {
            if (!value.is_boolean()) {
                refuse_option_value(name, value, "It is true or false.");
            }
            shows_source = value.get<bool>();
        } else if (predictor.model().is_ensemble()) {
            throw Error(Fault::WrongType, "option \"max_depth\" does not apply to an ensemble",
                        "Leave it out. The report of an ensemble draws no tree.");
        } else {
            max_depth = depth_limit({whole_number_option(name, value), {}});
        }
    }
}

} // namespace dt::report
