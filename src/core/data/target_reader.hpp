// Reads the column that is to be predicted.
#pragma once

#include "core/base/result_set.hpp"
#include "core/data/batch.hpp"
#include "core/data/dataset.hpp"
#include "core/data/dictionary.hpp"
#include "core/data/row_filter.hpp"
#include "core/data/segments.hpp"

namespace dt {

// These take a known value, and refuse one that is past a limit.

std::uint32_t add_class(const TargetRole& role, const ColumnBatch& batch, std::size_t row,
                        Dictionary& classes);
std::uint32_t add_class(const TargetRole& role, std::string_view entry, Dictionary& classes);

// Keeps just enough different numbers to tell whether a regression target looks like classes.
void note_number(double number, Dictionary& numbers);

// Gives the target its classes, and advises on those or on the numbers noted. Returns the label of
// each class in `seen`.
Buffer<Label> settle_target(TargetRole& role, const Dictionary& seen, std::vector<Notice>& notices);

class TargetReader {
public:
    explicit TargetReader(TargetRole role) : role_(std::move(role)) {}

    // Takes known values only.
    void append(std::span<ColumnBatch> batch, const RowFilter& filter);

    // `data` must have its weights.
    void finish(Dataset& data, std::vector<Notice>& notices);

    [[nodiscard]] std::size_t classes() const { return seen_.size(); } // for classification

private:
    TargetRole role_;
    Dictionary seen_;
    Segments<Label> ids_;
    Segments<double> numbers_;
};

} // namespace dt
