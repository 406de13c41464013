// Reads the column that is to be predicted.
#pragma once

#include "core/base/sheet.hpp"
#include "core/data/batch.hpp"
#include "core/data/dataset.hpp"
#include "core/data/dictionary.hpp"
#include "core/data/roles.hpp"
#include "core/data/segments.hpp"

namespace dt {

// These take a known value, and refuse one that is past a limit.
double target_number(const TargetRole& role, const ColumnBatch& batch, std::size_t row);
std::uint32_t add_class(const TargetRole& role, const ColumnBatch& batch, std::size_t row,
                        Dictionary& classes);

class TargetReader {
public:
    explicit TargetReader(TargetRole role) : role_(std::move(role)) {}

    // Takes known values only.
    void append(const ColumnBatch& batch);

    // `data` must have its weights.
    void finish(Dataset& data, std::vector<Notice>& notices);

private:
    [[nodiscard]] const std::string& name() const { return role_.target.name; }
    void finish_numbers(Dataset& data, std::vector<Notice>& notices);
    void finish_classes(Dataset& data);

    TargetRole role_;
    Dictionary classes_;
    Segments<Label> ids_;
    Segments<double> numbers_;
};

} // namespace dt
