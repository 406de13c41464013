// Reads the column that is to be predicted.
#pragma once

#include "core/base/sheet.hpp"
#include "core/data/batch.hpp"
#include "core/data/dataset.hpp"
#include "core/data/dictionary.hpp"
#include "core/data/roles.hpp"
#include "core/data/segments.hpp"

namespace dt {

class TargetReader {
public:
    explicit TargetReader(TargetRole role) : role_(std::move(role)) {}

    // A class keeps its column's spelling: a numeric's scale, a citext's case.
    [[nodiscard]] Type read_as() const {
        const Type type = role_.target.type;
        const bool needs_spelling = type == Type::Numeric || type == Type::Citext;
        return needs_spelling && role_.target.task == Task::Classification ? Type::Text : type;
    }
    [[nodiscard]] const std::string& name() const { return role_.target.name; }
    [[nodiscard]] bool is_known(const ColumnBatch& batch, std::size_t row) const;

    // Takes known values only.
    void append(const ColumnBatch& batch);

    // `data` must have its weights.
    void finish(Dataset& data, std::vector<Notice>& notices);

private:
    void append_numbers(const ColumnBatch& batch);
    void check_class_count() const;
    void finish_numbers(Dataset& data, std::vector<Notice>& notices);
    void finish_classes(Dataset& data);

    TargetRole role_;
    Dictionary classes_;
    Segments<Label> ids_;
    Segments<double> numbers_;
};

} // namespace dt
