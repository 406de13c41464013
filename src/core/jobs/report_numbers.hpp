// The part of a report that judges predicted numbers.
#pragma once

#include "core/base/json.hpp"
#include "core/base/memory.hpp"
#include "core/evaluate/number_scores.hpp"
#include "core/evaluate/reservoir.hpp"

namespace dt::report {

class NumberFigures {
public:
    struct Case {
        double actual;
        double predicted;
        double weight;
        double exposure;

        [[nodiscard]] double residual() const { return actual - predicted; }
    };

    void add(const Model& model, ActualNumber actual, Prediction& prediction);

    // Adds the members "metrics", "baseline" and "numbers".
    void write(const NumberLoss& loss, JsonObject& data);

private:
    NumberScores scores_;
    Moments actual_;
    Moments residuals_;

    // The charts come from a sample, since their bins are not known until all rows are read.
    Reservoir reservoir_{100'000};
    Buffer<Case> sample_;
};

} // namespace dt::report
