#include "core/evaluate/grid.hpp"

#include "core/base/json_value.hpp"
#include "core/base/limits.hpp"
#include "core/base/result_set.hpp"

namespace dt {
namespace {

[[noreturn]] void refuse_grid(const std::string& message) {
    throw Error(Fault::InvalidArgument, message,
                R"(A grid is like {"max_depth": [2, 4, 8], "min_leaf": [1, 10]}.)");
}

void check_axis(const std::string& key, const Json& values) {
    if (!values.is_array() || values.empty()) {
        refuse_grid(concat("the grid gives ", in_quotes(key),
                           values.is_array() ? " no values" : " no array of values"));
    }
    for (const std::string_view fixed : {"features", "exclude", "weight", "task", "group", "time",
                                         "exposure", "expand", "categorical", "ordered"}) {
        if (lower_ascii(key) == fixed) {
            throw Error(
                Fault::InvalidArgument, concat("the grid cannot vary ", in_quotes(fixed)),
                "It settles how the source is read. Call tune once for each of its values.");
        }
    }
}

} // namespace

std::vector<std::string> expand_grid(std::string_view grid, std::string_view options) {
    const Json axes = parse_json(grid, Fault::InvalidArgument, "invalid grid");
    if (!axes.is_object() || axes.empty()) {
        refuse_grid(axes.is_object() ? "the grid is empty" : "the grid is not a JSON object");
    }
    const Json given = parse_options(options);
    Json fixed = given;
    std::size_t count = 1;
    for (const auto& [key, values] : axes.items()) {
        check_axis(key, values);
        count *= values.size();
        if (count > limits::grid_combinations) {
            throw Error(Fault::LimitExceeded,
                        concat("the grid has more combinations than the limit of ",
                               limits::grid_combinations),
                        "Search coarsely first, and then around the best.");
        }
        for (const auto& [name, value] : given.items()) {
            if (lower_ascii(name) == lower_ascii(key)) {
                fixed.erase(name);
            }
        }
    }
    std::vector<std::string> combinations;
    for (std::size_t number = 0; number < count; ++number) {
        Json combination = fixed;
        std::size_t run = count; // of combinations that share a value
        for (const auto& [key, values] : axes.items()) {
            run /= values.size();
            combination[key] = values[number / run % values.size()];
        }
        combinations.push_back(combination.dump());
        check_result_size(count * combinations.back().size());
    }
    return combinations;
}

} // namespace dt
