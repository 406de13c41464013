#include "core/data/dataset_reader.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/data/advice.hpp"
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

void DatasetReader::append(std::span<ColumnBatch> batch, Workers& workers) {
    filter_.apply(batch);
    if (roles_.weight) {
        weights_.append_each(batch.back().rows,
                             [&](std::size_t row) { return filter_.weight(batch, row); });
    }
    target_.append(filter_.target(batch));
    const std::size_t bins = max_bins(rows_used());
    const auto append_feature = [&](std::size_t i, std::size_t) {
        auto* categories = std::get_if<CategoryReader>(&features_[i]);
        if (categories == nullptr) {
            std::get<OrderedReader>(features_[i]).append(batch[i], bins, workers);
            return;
        }
        categories->append(batch[i]);
        if (categories->has_too_many() && roles_.features[i].is_requested) {
            throw Error(Fault::LimitExceeded,
                        concat("column ", in_quotes(roles_.features[i].feature.name),
                               " has more categories than the limit of ", limits::categories),
                        "Leave it out, or coarsen or cast it in a query.");
        }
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

// Returns the features that remain.
std::vector<std::size_t> DatasetReader::drop_identifiers(std::vector<Notice>& notices) {
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < features_.size(); ++i) {
        const FeatureRole& role = roles_.features[i];
        const auto* reader = std::get_if<CategoryReader>(&features_[i]);
        if (reader != nullptr) {
            advise_on_text(role, reader->categories(), notices);
        }
        if (reader != nullptr && reader->has_too_many()) {
            roles_.exclusions.push_back(
                {role.column, concat("more than ", limits::categories, " categories")});
        } else if (reader != nullptr && reader->is_nearly_unique() && !role.is_requested) {
            roles_.exclusions.push_back({role.column, "nearly every value is different"});
        } else {
            kept.push_back(i);
        }
    }
    std::sort(roles_.exclusions.begin(), roles_.exclusions.end(),
              [](const Exclusion& a, const Exclusion& b) { return a.column < b.column; });
    advise_on_exclusions(roles_, notices);
    return kept;
}

Dataset DatasetReader::finish(Workers& workers, std::vector<Notice>& notices) {
    const Phase binning(workers.progress, "binning");
    filter_.check_some_rows_are_used();
    Dataset data;
    data.schema.rows = rows_used();
    data.schema.large = limits::is_large(rows_used(), features_.size());
    if (roles_.weight) {
        data.schema.weight_column = roles_.source[*roles_.weight].name;
    }
    set_weights(std::move(weights_), data);
    target_.finish(data, notices);

    const std::vector<std::size_t> kept = drop_identifiers(notices);
    std::vector<CodedColumn> columns(kept.size());
    workers.run(kept.size(), [&](std::size_t i, std::size_t) {
        auto& reader = features_[kept[i]];
        columns[i] = std::holds_alternative<CategoryReader>(reader)
                         ? std::get<CategoryReader>(reader).finish()
                         : std::get<OrderedReader>(reader).finish(max_bins(rows_used()),
                                                                  data.weights, workers);
    });
    lay_out(std::move(columns), data, workers);
    return data;
}

} // namespace dt
