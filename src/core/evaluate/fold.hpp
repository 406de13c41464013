// One round of a cross-validation.
#pragma once

#include "core/evaluate/metric.hpp"
#include "core/evaluate/saved_rows.hpp"
#include "core/learn/options/options.hpp"
#include "core/model/model.hpp"

namespace dt {

// The training rows are read afresh, just as fit would read them. So the held-out rows have no part
// in the categories, bins, thresholds or scales.
class Fold {
public:
    Fold(const SavedRows& rows, std::span<const std::uint32_t> fold_of, std::size_t fold,
         Workers& workers);

    Model train(const GivenOptions& given);

    // On the held-out rows. Classes are numbered as in the whole source.
    [[nodiscard]] std::vector<Metric> score(const Model& model,
                                            std::optional<std::uint32_t> usual_class) const;

    // About the features.
    std::vector<Notice> notices;

private:
    void read(std::optional<std::size_t> max_bins);
    void forget_held_out_classes(Options& options) const;

    const SavedRows& rows_;
    Workers& workers_;
    Buffer<Row> training_;
    Buffer<Row> held_out_;
    std::optional<Dataset> data_;
    std::optional<std::size_t> max_bins_; // with which that was read
};

} // namespace dt
