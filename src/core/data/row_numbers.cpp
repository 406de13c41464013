#include "core/data/row_numbers.hpp"

#include <cmath>

#include "core/base/error.hpp"

namespace dt {

RowNumbers::RowNumbers(const Roles& roles)
    : layout_(roles.layout()), target_(roles.target ? roles.target->target : Target()) {
    if (roles.weight) {
        weight_type_ = roles.source[*roles.weight].type.value();
    }
    if (roles.exposure) {
        exposure_type_ = roles.source[*roles.exposure].type.value();
    }
    if (target_.loss.is_deviance()) {
        least_ = target_.loss.kind == NumberLoss::Kind::Gamma ? 1 / limits::target_size : 0;
    }
}

void RowNumbers::refuse(double number) const {
    const std::string fact = concat("target ", in_quotes(target_.name), " holds ", number);
    if (number > 0 || !target_.loss.is_deviance()) {
        throw Error(Fault::InvalidValue,
                    concat(fact, layout_.exposure ? " for a unit of exposure" : "",
                           ", beyond the limit of ",
                           std::abs(number) > 1 ? limits::target_size : least_),
                    "Correct or filter such rows.");
    }
    throw Error(Fault::InvalidValue,
                concat(fact, ", but the loss ", target_.loss.name(), " needs values ",
                       least_ > 0 ? "above 0" : "of 0 or more"),
                number == 0 ? "For amounts that can be 0, use the loss tweedie."
                            : "Correct or filter such rows, or use the loss squared.");
}

} // namespace dt
