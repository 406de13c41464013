// Reads a row's weight and numeric target, both of which an exposure changes.
#pragma once

#include <span>

#include "core/base/limits.hpp"
#include "core/data/batch.hpp"
#include "core/data/roles.hpp"

namespace dt {

// A batch must hold the columns of Roles::wanted(), in that order.
class RowNumbers {
public:
    explicit RowNumbers(const Roles& roles);

    [[nodiscard]] double exposure(std::span<const ColumnBatch> batch, std::size_t row) const {
        return layout_.exposure ? batch[*layout_.exposure].number(row, exposure_type_) : 1;
    }
    [[nodiscard]] double given_weight(std::span<const ColumnBatch> batch, std::size_t row) const {
        return layout_.weight ? batch[*layout_.weight].number(row, weight_type_) : 1;
    }
    [[nodiscard]] double weight(std::span<const ColumnBatch> batch, std::size_t row) const {
        return given_weight(batch, row) * exposure(batch, row);
    }

    // The target must be known. One that is past a limit, or that the loss cannot take, is refused.
    [[nodiscard]] double given_target(std::span<const ColumnBatch> batch, std::size_t row) const {
        return checked(batch[layout_.target.value()].number(row, target_.type));
    }
    [[nodiscard]] double target(std::span<const ColumnBatch> batch, std::size_t row) const {
        const double number = given_target(batch, row);
        return layout_.exposure ? checked(number / exposure(batch, row)) : number;
    }

private:
    [[nodiscard]] double checked(double number) const {
        if (number < least_ || number > limits::target_size) {
            refuse(number);
        }
        return number + 0.0;
    }
    [[noreturn]] void refuse(double number) const;

    BatchLayout layout_;
    Target target_;
    Type weight_type_ = Type::Double;
    Type exposure_type_ = Type::Double;
    double least_ = -limits::target_size;
};

} // namespace dt
