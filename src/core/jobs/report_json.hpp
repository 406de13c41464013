// What the parts of a report's data share. src/page/report/types.d.ts describes that data.
#pragma once

#include <cmath>
#include <initializer_list>

#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "core/evaluate/metric.hpp"

namespace dt::report {

// A value or a mean is shown only if it stands for so many rows.
constexpr std::size_t fewest_rows = 5;

inline std::string figure_json(long double figure) {
    const auto number = static_cast<double>(figure);
    return std::isfinite(number) ? concat(number) : "null";
}

inline std::string figures_json(std::initializer_list<long double> figures) {
    return json_array(figures, figure_json);
}

// Those that are about all classes, by name.
inline std::string metrics_json(std::span<const Metric> metrics) {
    JsonObject object;
    for (const Metric& metric : metrics) {
        if (!metric.label) {
            object.add(metric.name, figure_json(metric.value));
        }
    }
    return object.text();
}

} // namespace dt::report
