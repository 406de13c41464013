// The units of a table's sums were chosen for the rows that its sketch saw. Far more would overflow
// them, so whoever gets rows later adds them up here.
#pragma once

#include "core/data/dataset.hpp"
#include "core/engine/passes/row_format.hpp"

namespace dt {

class RowTotals {
public:
    // Throws if the rows so far cannot be the sketch's.
    void add(const Dataset& data) {
        const Schema& schema = data.schema;
        for (Row row = 0; row < schema.rows; ++row) {
            const double weight = schema.weights.real(data.weight(row));
            const double scaled =
                data.numbers.empty() ? 0 : schema.numbers.scaled(data.numbers[row]);
            weight_ += weight;
            deviations_ += weight * std::abs(scaled);
            squares_ += weight * scaled * scaled;
        }
        require_unchanged(schema.weights.holds(weight_) && schema.numbers.sums.holds(deviations_) &&
                          schema.numbers.squares.holds(squares_));
    }

private:
    double weight_ = 0;
    double deviations_ = 0; // These two are sums of the scaled numeric target.
    double squares_ = 0;
};

} // namespace dt
