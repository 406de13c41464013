// How a source's columns meet a model that is to be judged on them.
#pragma once

#include <span>
#include <vector>

#include "core/data/batch.hpp"
#include "core/data/roles.hpp"
#include "core/predict/predictor.hpp"

namespace dt {

// The features that the model tests, its target, and its weight if the source has that column.
// Each feature has the type in which its column is best read.
Roles roles_for_judging(std::vector<SourceColumn> source, const Predictor& predictor);

// The model's class that a source's target, of this type, spells so.
std::optional<std::uint32_t> label_in(const Model& model, Type type, const std::string& spelling);

// Takes a predictor's inputs from batches that start with the features of `roles`.
class BatchInputs {
public:
    BatchInputs(const Predictor& predictor, const Roles& roles);

    [[nodiscard]] std::size_t column_of(std::size_t input) const { return places_[input].column; }

    void load(std::span<const ColumnBatch> batch, std::size_t row, Prediction& prediction) const {
        Input* input = prediction.inputs.data();
        for (const auto& [column, type, converter] : places_) {
            *input++ = converter->convert(batch[column].value(row, type));
        }
    }

private:
    struct Place {
        std::size_t column;
        Type type;
        const InputConverter* converter;
    };
    std::vector<Place> places_;
};

} // namespace dt
