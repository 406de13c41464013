// A model's accuracy, RMSE or other loss on the table that it was trained on.
#pragma once

#include <functional>
#include <unordered_map>

#include "core/base/wire.hpp"
#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"
#include "core/data/exact_sum.hpp"
#include "core/engine/misses.hpp"
#include "core/model/summaries.hpp"
#include "core/predict/predictor.hpp"

namespace dt {

// Whether a tree was grown without a row, and so may score it. Only in a forest do trees differ.
using LeftOut = std::function<bool(Row row, std::uint32_t tree)>;

// A prediction becomes the factor times itself, plus the shift.
struct Correction {
    double factor = 1;
    double shift = 0;
};

// The sums for the parts of a table merge in any order.
struct ScoreSums {
    ScoreSums() = default; // These only merge others.
    explicit ScoreSums(const Schema& schema);

    ExactSum figure;
    ExactSum small_errors; // They are magnified, since beside a wild value they would round to 0.
    Amount weight = 0;
    double loss_unit = 1;

    // The weight at each position of summaries.hpp. A single tree has none, so no shard sends any.
    std::unordered_map<double, Amount> positions;

    // These serve the pinball loss. A relative miss is a share of a positive prediction, by which
    // its weight is multiplied.
    Misses misses;
    Misses relative_misses;
    ExactSum negative_total; // the size of the predictions below 0, on the scale of the next two
    // The totals of the actual and of the predicted numbers, on one scale.
    ExactSum actual_total;
    ExactSum predicted_total;

    void add_number(const Dataset& data, Row row, double predicted, const NumberLoss& loss);
    void add_class(const Dataset& data, Row row, std::uint32_t predicted);
    void merge(const ScoreSums& other) {
        figure.merge(other.figure);
        small_errors.merge(other.small_errors);
        actual_total.merge(other.actual_total);
        predicted_total.merge(other.predicted_total);
        weight = sound_sum(weight, other.weight);
        for (const auto& [position, amount] : other.positions) {
            positions[position] += amount;
        }
        misses.merge(other.misses);
        negative_total.merge(other.negative_total);
        relative_misses.merge(other.relative_misses);
    }
    // Shifts or scales every prediction so that the pinball loss is least, and returns how.
    Correction centre_on_quantile(const Schema& schema);
    // Returns the factor by which the predictions must grow to add up to the actual numbers.
    [[nodiscard]] double off_balance(const Schema& schema) const;
    void move_positions(const Schema& schema, Correction correction);
    [[nodiscard]] std::optional<Score> score(const Schema& schema, std::string_view kind) const;
    [[nodiscard]] PredictionSummary summary(const Schema& schema) const;

    template <class Wire>
    void fields(Wire& wire) {
        wire(figure, small_errors, weight);
    }
};

// Fills the inputs of a model that was learned from this table.
void load_row(const Predictor& predictor, const Dataset& data, Row row, Prediction& prediction);

// Without `is_left_out`, every tree scores every row.
ScoreSums score_rows(const Predictor& predictor, const Dataset& data, Row first, Row end,
                     const LeftOut& is_left_out, const Workers& workers);

} // namespace dt
