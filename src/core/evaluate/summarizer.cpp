#include "core/evaluate/summarizer.hpp"

#include <numeric>

#include "core/base/interrupts.hpp"
#include "core/evaluate/model_columns.hpp"

namespace dt {

void Summarizer::add_untested_features(const Model& model, Roles& roles) {
    for (const Feature& feature : model.features) {
        check_interrupts();
        if (!feature.accessor && !place_of_feature(roles, feature.name)) {
            const std::optional<std::size_t> column = column_named(roles.source, feature.name);
            if (column && roles.source[*column].type) {
                add_feature(roles, feature);
            }
        }
    }
}

Summarizer::Summarizer(const Model& model, const Roles& roles)
    : model_(&model), at_rules_(model.rules.size()) {
    for (std::uint32_t i = 0; i < model.features.size(); ++i) {
        check_interrupts();
        const Feature& feature = model.features[i];
        if (const auto place = place_of_feature(roles, feature.name); place && !feature.part) {
            columns_.push_back(
                {i, *place, roles.features[*place].feature.type, ColumnTally(feature)});
        }
    }
}

// A single tree's nodes tell of its predictions by themselves.
void Summarizer::add_prediction(Prediction& prediction, double weight, const Workers& workers) {
    ++rows_;
    weight_ += weight;
    heaviest_ = std::max(heaviest_, weight);
    if (!at_rules_.empty()) {
        at_rules_[prediction.leaf()] += weight;
    } else if (model_->is_ensemble()) {
        const double position =
            model_->is_regression()
                ? prediction.value()
                : position_of(prediction.forecast().shares, model_->target.classes.size());
        predictions_.add(key_of(position), weight, workers);
    }
}

// A file may not say that an untested feature had categories, so a column that its feature cannot
// take is only left out. For a tested one, the prediction has failed already.
void Summarizer::add_columns(std::span<const ColumnBatch> batch, const RowFilter& filter,
                             const Workers& workers) {
    for (Column& column : columns_) {
        workers.checkpoint();
        check_interrupts();
        try {
            for (std::size_t row = 0; column.tally && row < batch.front().rows; ++row) {
                column.tally->add(batch[column.place].value(row, column.type),
                                  filter.weight(batch, row), workers);
            }
        } catch (const Error& error) {
            if (error.fault() != Fault::InvalidValue) {
                throw;
            }
            column.tally.reset();
        }
    }
}

PredictionSummary Summarizer::prediction_summary(const Model& fresh, const Workers& workers) const {
    std::vector<WeightedPosition> positions;
    for (std::size_t i = 0; i < at_rules_.size(); ++i) {
        positions.push_back({position_of(fresh, fresh.rules[i]), at_rules_[i]});
    }
    const KeyWeights::Settled keys = predictions_.settled(workers);
    for (std::size_t i = 0; i < keys.ranges.size(); ++i) {
        const auto [lowest, highest] = keys.ranges[i];
        positions.push_back(
            {std::midpoint(number_of(lowest), number_of(highest)), keys.weights[i]});
    }
    double origin = 0;
    if (fresh.is_regression()) {
        NumberScale scale;
        scale.centre = std::midpoint(positions.front().position, positions.back().position);
        scale.spread = positions.back().position - scale.centre;
        origin = origin_for(scale);
        for (WeightedPosition& one : positions) {
            one.position = position_of_number(one.position, origin);
        }
    }
    PredictionSummary summary(fresh.target, std::move(positions));
    summary.origin = origin;
    return summary;
}

Summaries Summarizer::summaries(const Model& fresh, const Workers& workers) const {
    Summaries all{static_cast<double>(rows_), heaviest_ / weight_, {}, {}, true};
    for (const Column& column : columns_) {
        if (column.tally) {
            all.features.push_back(column.tally->summary(weight_, rows_, workers));
            all.features.back().feature = column.feature;
        }
    }
    if (!fresh.is_one_tree()) {
        all.predictions.push_back(prediction_summary(fresh, workers));
    }
    return all;
}

} // namespace dt
