// One round of a cross-validation.
#pragma once

#include "core/data/blocked_folds.hpp"
#include "core/evaluate/class_sums.hpp"
#include "core/evaluate/number_scores.hpp"
#include "core/evaluate/saved_rows.hpp"
#include "core/model/model.hpp"
#include "core/options/options.hpp"

namespace dt {

// Only the part that suits the task is filled.
struct FoldScores {
    ClassSums classes;
    NumberScores numbers;
};

// The training rows are read afresh, just as fit would read them. So the held-out rows have no part
// in the categories, bins, thresholds or scales.
class Fold {
public:
    Fold(const SavedRows& rows, std::span<const Side> sides, Workers& workers);

    Model train(const GivenOptions& given);

    // Scores the held-out rows. Classes are numbered as in the whole source.
    [[nodiscard]] FoldScores score(const Model& model) const;

    // Returns the notices about the training rows, after train().
    [[nodiscard]] std::vector<Notice> notices() const;

private:
    void read(const GivenOptions& given);
    void forget_held_out_classes(Options& options) const;

    const SavedRows& rows_;
    Workers& workers_;
    Buffer<Row> training_;
    Buffer<Row> held_out_;
    std::optional<Dataset> data_;
    std::vector<Notice> notices_;
    // `data_` was read with these settings.
    std::optional<std::size_t> max_bins_;
    bool guards_tails_ = false;
    bool orders_enums_ = false;
};

} // namespace dt
