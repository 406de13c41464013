// Feeds a predictor the rows of column batches.
#pragma once

#include <span>
#include <vector>

#include "core/data/batch.hpp"
#include "core/data/roles.hpp"
#include "core/predict/direct_walk.hpp"

namespace dt {

// The predictor must outlive it.
class BatchInputs {
public:
    // A value is unreadable if, say, it is text where a fold's training rows had only numbers.
    enum class Unreadable : std::uint8_t { IsError, IsUnknown };

    BatchInputs(const Predictor& predictor, const Roles& roles, Unreadable unreadable);

    // Leaves the prediction at the row's leaf, or else with all its inputs.
    void load(std::span<const ColumnBatch> batch, std::size_t row, Prediction& prediction);

    void load_all(std::span<const ColumnBatch> batch, std::size_t row, Prediction& prediction);

private:
    const Predictor* predictor_;
    Unreadable unreadable_;
    std::vector<Place> places_;
    std::vector<Field> fields_;
    std::optional<DirectWalk> walk_;
};

} // namespace dt
