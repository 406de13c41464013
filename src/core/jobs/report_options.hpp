// The options of report; see docs/report.md.
#pragma once

#include "core/predict/predictor.hpp"

namespace dt::report {

struct Options {
    // `json` is an object.
    Options(std::string_view json, const Predictor& predictor);

    std::optional<std::uint32_t> named_class;
    std::optional<std::string> title;
    std::optional<std::int64_t> max_depth;
    bool shows_source = true;
};

} // namespace dt::report
