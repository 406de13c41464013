// Reads the column that is to be predicted.
#pragma once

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
        return type == Type::Numeric || type == Type::Citext ? Type::Text : type;
    }
    [[nodiscard]] const std::string& name() const { return role_.target.name; }
    [[nodiscard]] bool is_known(const ColumnBatch& batch, std::size_t row) const;

    // Takes known values only.
    void append(const ColumnBatch& batch);
    void finish(Dataset& data);

private:
    void check_class_count() const;

    TargetRole role_;
    Dictionary classes_;
    Segments<Label> ids_;
};

} // namespace dt
