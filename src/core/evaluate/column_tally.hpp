// Sums up one column of a source as a finished model reads it.
#pragma once

#include "core/evaluate/key_weights.hpp"
#include "core/model/summaries.hpp"
#include "core/predict/input.hpp"

namespace dt {

// The feature must outlive it.
class ColumnTally {
public:
    explicit ColumnTally(const Feature& feature);

    // Throws if the feature cannot take the value.
    void add(const Value& value, double weight, const Workers& workers);

    // The caller sets the summary's feature.
    [[nodiscard]] FeatureSummary summary(double total, std::uint64_t rows,
                                         const Workers& workers) const;

private:
    void sum_up_ordered(FeatureSummary& summary, double total, std::uint64_t rows,
                        const Workers& workers) const;
    void sum_up_categories(FeatureSummary& summary, double total) const;

    InputConverter converter_;
    KeyWeights ordered_;
    Buffer<double> categories_;
    double nulls_ = 0;
    double unseen_ = 0;
};

} // namespace dt
