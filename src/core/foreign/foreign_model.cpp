#include "core/foreign/foreign_model.hpp"

#include "core/base/limits.hpp"
#include "core/foreign/refusals.hpp"

namespace dt {

Labels numbered_classes(std::size_t count) {
    check_count(count, limits::classes, "classes");
    Labels classes;
    for (std::size_t label = 0; label < count; ++label) {
        classes.names.push_back(std::to_string(label));
    }
    return classes;
}

NumberLoss known_loss(NumberLoss::Kind kind, std::optional<double> parameter) {
    using enum NumberLoss::Kind;
    if (kind != Tweedie && kind != Quantile) {
        return {kind};
    }
    const bool is_in_range = kind == Tweedie ? parameter >= 1.001 && parameter <= 1.999
                                             : parameter > 0.0 && parameter < 1.0;
    return is_in_range ? NumberLoss{kind, parameter.value_or(0)} : NumberLoss();
}

} // namespace dt
