#include "core/data/dataset_reader.hpp"

#include "core/base/limits.hpp"
#include "core/data/identifiers.hpp"
#include "core/data/weights.hpp"

namespace dt {

DatasetReader::DatasetReader(Roles roles, std::optional<std::size_t> max_bins)
    : roles_(std::move(roles)), max_bins_(max_bins), filter_(roles_), target_(roles_.target) {
    features_.reserve(roles_.features.size());
    for (const FeatureRole& role : roles_.features) {
        if (role.feature.has_categories()) {
            features_.emplace_back(
                CategoryReader(role.feature, roles_.source[role.column].enum_labels));
        } else {
            features_.emplace_back(OrderedReader(role.feature));
        }
    }
}

std::size_t DatasetReader::max_bins(std::uint64_t rows) const {
    return max_bins_.value_or(limits::is_large(rows, features_.size()) ? limits::bins : 0);
}

// Groups and times keep their precision, however few bins the splits get.
std::size_t DatasetReader::bins_of(std::size_t feature) const {
    if (roles_.features[feature].feature.use == Feature::Use::Splits) {
        return max_bins(rows_used());
    }
    return limits::is_large(rows_used(), features_.size()) && max_bins_ != 0 ? limits::bins : 0;
}

void DatasetReader::append(std::span<ColumnBatch> batch, Workers& workers) {
    filter_.apply(batch);
    if (roles_.has_weights()) {
        weights_.append_each(batch.front().rows,
                             [&](std::size_t row) { return filter_.weight(batch, row); });
    }
    if (target_) {
        target_->append(batch, filter_);
    }
    const auto append_feature = [&](std::size_t i, std::size_t) {
        batch[i].derive(roles_.features[i].feature);
        auto* categories = std::get_if<CategoryReader>(&features_[i]);
        if (categories == nullptr) {
            std::get<OrderedReader>(features_[i]).append(batch[i], bins_of(i), workers);
            return;
        }
        categories->hash_texts_if_crowded();
        categories->append(batch[i]);
        check_requested(roles_.features[i], *categories);
    };
    constexpr std::size_t fewest_rows_for_threads = 128;
    if (batch.front().rows >= fewest_rows_for_threads) {
        workers.run(features_.size(), append_feature);
        return;
    }
    for (std::size_t i = 0; i < features_.size(); ++i) {
        append_feature(i, 0);
    }
}

Dataset DatasetReader::finish(Workers& workers, std::vector<Notice>& notices) {
    const Phase binning(workers.progress, "binning");
    filter_.check_some_rows_are_used();
    filter_.counts().advise(notices);
    Dataset data;
    data.schema.rows = rows_used();
    data.schema.large = limits::is_large(rows_used(), features_.size());
    if (roles_.weight) {
        data.schema.weight_column = roles_.source[*roles_.weight].name;
    }
    set_weights(std::move(weights_), data,
                only_if(roles_.exposure.has_value(), filter_.counts().given_weight.value()));
    if (target_) {
        target_->finish(data, notices);
    }

    std::vector<const CategoryReader*> readers;
    readers.reserve(features_.size());
    for (const auto& reader : features_) {
        readers.push_back(std::get_if<CategoryReader>(&reader));
    }
    const std::vector<std::size_t> kept = drop_identifiers(roles_, readers, notices);
    std::vector<CodedColumn> columns(kept.size());
    workers.run(kept.size(), [&](std::size_t i, std::size_t) {
        auto& reader = features_[kept[i]];
        columns[i] =
            std::holds_alternative<CategoryReader>(reader)
                ? std::get<CategoryReader>(reader).finish()
                : std::get<OrderedReader>(reader).finish(bins_of(kept[i]), data.weights, workers);
    });
    lay_out(std::move(columns), data, workers);
    return data;
}

} // namespace dt
