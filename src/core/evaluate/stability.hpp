// Sets new rows beside the summaries that a model keeps of its training rows.
#pragma once

#include "core/data/batch.hpp"
#include "core/model/summaries.hpp"
#include "core/predict/input.hpp"

namespace dt {

// The weights of one side's bins, and how many rows they come from.
struct Distribution {
    std::vector<double> weights;
    double rows;
};

// The population stability index. A bin that is empty on one side counts there as half a row.
double stability_index(const Distribution& then, const Distribution& now);

// Of the values that a feature does not know, this tells the NULLs from the unseen.
bool counts_as_null(const Feature& feature, const Value& value);

// The arguments must outlive it.
class FeatureDrift {
public:
    FeatureDrift(const Feature& feature, const FeatureSummary& summary);

    // `weights` has one for each row.
    void add(const ColumnBatch& column, Type type, std::span<const double> weights);

    // The bins are the summary's, then the NULLs, and last the unseen values.
    [[nodiscard]] std::vector<double> shares_then() const;
    [[nodiscard]] const std::vector<double>& weights_now() const { return weights_; }

private:
    [[nodiscard]] std::size_t bin_of(const Value& value) const;

    const FeatureSummary* summary_;
    InputConverter converter_;
    std::vector<std::uint32_t> bin_of_category_;
    std::vector<Key> bounds_;
    std::vector<double> weights_;
};

} // namespace dt
