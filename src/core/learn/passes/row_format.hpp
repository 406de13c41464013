// What a pass must know to read batches: they hold these features, the target and any weight.
#pragma once

#include "core/base/limits.hpp"
#include "core/data/batch.hpp"
#include "core/data/roles.hpp"

namespace dt {

struct RowFormat {
    RowFormat() = default;
    RowFormat(const Roles& roles, std::span<const std::size_t> chosen_features);

    std::vector<Feature> features;
    TargetRole target;
    std::optional<Type> weight_type;
    std::string weight_name;

    // For each column of the batches, its place among those that the roles want. It does not
    // travel.
    std::vector<std::size_t> places;

    // Roles that want these columns.
    [[nodiscard]] Roles roles() const;
    [[nodiscard]] std::vector<ColumnBatch>
    columns_of(std::span<const ColumnBatch> all_wanted) const;
    void check() const;
    [[noreturn]] void refuse_type(std::size_t column, std::string_view found) const;

    template <class Wire>
    void fields(Wire& wire) {
        std::size_t count = features.size();
        wire(count, target.target.name, target.target.type, target.target.task, target.task_hint,
             weight_type, weight_name);
        features.resize(std::min(count, limits::features));
        for (Feature& feature : features) {
            wire(feature.name, feature.type, feature.ordered);
        }
    }
};

// For a row that the earlier passes rule out, or counts that disagree with theirs.
[[noreturn]] void refuse_changed_rows();

inline void require_unchanged(bool is_unchanged) {
    if (!is_unchanged) {
        refuse_changed_rows();
    }
}

} // namespace dt
