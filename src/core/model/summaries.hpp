// What a model keeps of its training rows, for drift to compare new rows with.
#pragma once

#include <span>

#include "core/data/number_scale.hpp"
#include "core/model/model.hpp"

namespace dt {

// A category with this share of the weight has a bin of its own.
constexpr double common_category_share = 0.02;

// All shares are of the rows' whole weight.
struct FeatureSummary {
    std::uint32_t feature = 0;
    double nulls = 0;
    // New rows like these are expected to have this share of categories that these have not.
    double unseen = 0;

    // An ordered feature has a share up to each bound, the first of them from `lowest` on.
    Point lowest;
    std::vector<Point> bounds;
    // Another has a share for each of these categories. The others take turns among the rest.
    std::vector<std::uint32_t> categories; // ascending
    std::vector<double> shares;
};

// A prediction's place on one scale: its number, the log odds of the second of two classes, or the
// number of the likeliest of more. It is rounded, so that a table has few distinct ones. A number
// is first taken relative to an origin, which matters where the target lies far from 0.
double origin_for(const NumberScale& target);
double position_of_number(double number, double origin, int fraction_bits = 8);
double position_of_log_odds(double log_odds);
double position_of(std::span<const ClassWeight> shares, std::size_t classes);
double position_of(const Model& model, const Outcome& outcome);

struct WeightedPosition {
    double position;
    double weight;
};

// Returns the position up to which there is so much weight. They must be ascending, and not none.
double quantile_of(std::span<const WeightedPosition> positions, double weight);

// A position's weight is divided between the knots on both sides. With sharp bins, many equal
// predictions would change their bin over a difference that means nothing.
struct PredictionSummary {
    PredictionSummary() = default;
    PredictionSummary(const Target& target, std::vector<WeightedPosition> positions);

    double origin = 0;
    std::vector<double> knots; // ascending
    std::vector<double> shares;

    void spread(WeightedPosition one, std::span<double> weights) const;
};

struct Summaries {
    double rows = 0;
    double heaviest = 0; // the largest share of the weight that one row has
    std::vector<FeatureSummary> features;
    // New rows like the old are predicted as in one of these. A single tree's nodes tell by
    // themselves.
    std::vector<PredictionSummary> predictions;
    bool are_from_refresh = false; // They then say nothing certain of the training rows.
};

std::string write_summaries(const Summaries& summaries, std::span<const Feature> features);

// Throws if the model has none, or they are damaged.
Summaries read_summaries(const Model& model);

} // namespace dt
