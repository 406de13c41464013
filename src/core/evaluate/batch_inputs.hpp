// Gives a predictor the rows of batches that hold what some roles want.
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
    // Such as text among what a fold's training rows made out to be numbers.
    enum class Unreadable : std::uint8_t { IsError, IsUnknown };

    BatchInputs(const Predictor& predictor, const Roles& roles, Unreadable unreadable);

    // Leaves the prediction at the row's leaf, or else with all its inputs.
    void load(std::span<const ColumnBatch> batch, std::size_t row, Prediction& prediction);

private:
    const Predictor* predictor_;
    Unreadable unreadable_;
    std::vector<Place> places_;
    std::vector<Field> fields_;
    std::optional<DirectWalk> walk_;
};

} // namespace dt
