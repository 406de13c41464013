// The weight of the training rows that have each value of each column.
#pragma once

#include "core/data/dataset.hpp"
#include "core/model/summaries.hpp"

namespace dt {

// The weights for the parts of a table merge in any order. The schema must outlive them.
class ValueWeights {
public:
    explicit ValueWeights(const Schema& schema);

    void add(const Dataset& data, Row first, Row end);
    // Any code beyond the feature's levels stands for the unknown.
    void add(std::size_t feature, Code code, Amount weight);
    void merge(const ValueWeights& other);

    [[nodiscard]] std::vector<FeatureSummary> summaries() const;

private:
    // Of very many ordered values, 2 ^ shift neighbours share a cell.
    struct Column {
        int shift = 0;
        Buffer<Amount> cells; // The last is the unknown's. A column that is not summed up has none.
    };

    void sum_up_ordered(FeatureSummary& summary) const;
    void sum_up_categories(FeatureSummary& summary) const;
    [[nodiscard]] double share(Amount weight) const {
        return static_cast<double>(weight) / static_cast<double>(schema_->total_weight);
    }

    const Schema* schema_;
    std::vector<Column> columns_;
};

// These lack only the predictions.
Summaries summaries_of(const ValueWeights& weights, const Schema& schema);

} // namespace dt
