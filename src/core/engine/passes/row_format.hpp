// What a pass must know to read batches: they hold these features, the target, and any weight and
// exposure.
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
    std::optional<Type> exposure_type;

    // Each column's place among those that the roles want. It is not sent over the wire.
    std::vector<std::size_t> places;

    [[nodiscard]] BatchLayout layout() const {
        return {features.size(), true, weight_type.has_value(), exposure_type.has_value()};
    }

    // Returns roles that want exactly these columns.
    [[nodiscard]] Roles roles() const;
    [[nodiscard]] std::vector<ColumnBatch>
    columns_of(std::span<const ColumnBatch> all_wanted) const;
    // The batch must have been filtered.
    void derive_features(std::span<ColumnBatch> batch) const;

    void check() const;
    [[noreturn]] void refuse_type(std::size_t column, std::string_view found) const;

    template <class Wire>
    void fields(Wire& wire) {
        std::size_t count = features.size();
        wire(count, target.target.name, target.target.type, target.target.task, target.task_hint,
             weight_type, weight_name, target.target.loss, target.target.exposure, exposure_type);
        features.resize(std::min(count, limits::features));
        for (Feature& feature : features) {
            wire(feature.name, feature.type, feature.ordered, feature.part, feature.use,
                 feature.group_type, feature.accessor);
        }
    }
};

// Throws because a row or a count contradicts what earlier passes found.
[[noreturn]] void refuse_changed_rows();

inline void require_unchanged(bool is_unchanged) {
    if (!is_unchanged) {
        refuse_changed_rows();
    }
}

} // namespace dt
