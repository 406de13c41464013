#include "core/evaluate/batch_inputs.hpp"

#include <map>

#include "core/base/error.hpp"

namespace dt {

BatchInputs::BatchInputs(const Predictor& predictor, const Roles& roles, Unreadable unreadable)
    : predictor_(&predictor), unreadable_(unreadable), fields_(roles.features.size()) {
    std::map<std::string_view, std::uint16_t> column_of;
    for (std::size_t i = 0; i < roles.features.size(); ++i) {
        column_of.emplace(roles.features[i].feature.name, i);
    }
    for (const std::uint32_t tested : predictor.tested_features()) {
        const std::uint16_t column = column_of.at(predictor.model().features[tested].name);
        const Type type = roles.features[column].feature.type;
        places_.push_back({column, type, !is_textual(type)});
    }
    if (!predictor.model().interval && DirectWalk::suits(predictor, places_)) {
        walk_.emplace(predictor, places_);
    }
}

void BatchInputs::load(std::span<const ColumnBatch> batch, std::size_t row,
                       Prediction& prediction) {
    const auto value_of = [&](std::size_t input) {
        return batch[places_[input].field].value(row, places_[input].type);
    };
    if (walk_) {
        for (const Place& place : places_) {
            fields_[place.field] = {batch[place.field].bits[row], batch[place.field].nulls[row]};
        }
        DirectWalk::Stop stop = walk_->start(
            fields_.data(), [&](std::size_t i) { return value_of(walk_->first_inputs()[i]); });
        while (stop.node != no_node && !stop.is_leaf) {
            stop = walk_->go_on(stop.node, value_of(walk_->input_at(stop.node)));
        }
        if (stop.is_leaf) {
            prediction.start = stop.node;
            return;
        }
    }
    load_all(batch, row, prediction);
}

void BatchInputs::load_all(std::span<const ColumnBatch> batch, std::size_t row,
                           Prediction& prediction) {
    prediction.start = 0;
    for (std::size_t input = 0; input < places_.size(); ++input) {
        try {
            prediction.inputs[input] = predictor_->converter(input).convert(
                batch[places_[input].field].value(row, places_[input].type));
        } catch (const Error&) {
            if (unreadable_ == Unreadable::IsError) {
                throw;
            }
            prediction.inputs[input] = {};
        }
    }
}

} // namespace dt
