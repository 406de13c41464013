#include "core/engine/passes/row_format.hpp"

#include "core/base/text.hpp"
#include "core/base/wire.hpp"

namespace dt {

RowFormat::RowFormat(const Roles& roles, std::span<const std::size_t> chosen_features)
    : target(roles.target.value()), places(chosen_features.begin(), chosen_features.end()) {
    for (const std::size_t feature : chosen_features) {
        features.push_back(roles.features[feature].feature);
    }
    places.push_back(roles.layout().target.value());
    if (roles.weight) {
        weight_type = roles.source[*roles.weight].type;
        weight_name = roles.source[*roles.weight].name;
        places.push_back(roles.layout().weight.value());
    }
    if (roles.exposure) {
        exposure_type = roles.source[*roles.exposure].type;
        places.push_back(roles.layout().exposure.value());
    }
}

Roles RowFormat::roles() const {
    Roles roles{{}, target, {}, {}, {}};
    for (const Feature& feature : features) {
        roles.features.push_back({0, feature});
    }
    if (weight_type) {
        roles.source.push_back({weight_name, weight_type, {}, false, {}});
        roles.weight = 0;
    }
    if (exposure_type) {
        roles.exposure = roles.source.size();
        roles.source.push_back({target.target.exposure.value_or(""), exposure_type, {}, false, {}});
    }
    return roles;
}

std::vector<ColumnBatch> RowFormat::columns_of(std::span<const ColumnBatch> all_wanted) const {
    std::vector<ColumnBatch> columns;
    columns.reserve(places.size());
    for (const std::size_t place : places) {
        columns.push_back(all_wanted[place]);
    }
    return columns;
}

void RowFormat::derive_features(std::span<ColumnBatch> batch) const {
    for (std::size_t i = 0; i < features.size(); ++i) {
        batch[i].derive(features[i]);
    }
}

void RowFormat::check() const {
    for (const Feature& feature : features) {
        require_sound(!feature.accessor || (feature.use == Feature::Use::Splits &&
                                            feature.accessor->is_sound(feature.column_type())));
        require_sound(!feature.part || (feature.part->exists() && feature.type == Type::Integer));
        require_sound(feature.use == Feature::Use::Splits ||
                      (!feature.part && feature.ordered &&
                       (feature.use == Feature::Use::Times ||
                        (feature.use == Feature::Use::Groups && feature.type == Type::Integer))));
    }
    for (const WantedColumn& column : roles().wanted()) {
        require_sound(column.read_as <= Type::Interval);
    }
    require_sound(target.target.loss.kind <= NumberLoss::Kind::Quantile &&
                  (target.target.task == Task::Regression ||
                   (!exposure_type && target.target.loss.is_squared())) &&
                  (!exposure_type || is_number(*exposure_type)));
    require_sound(target.target.type <= Type::Interval &&
                  (!weight_type || is_number(*weight_type)) &&
                  (target.target.task == Task::Classification ||
                   (target.target.task == Task::Regression && is_number(target.target.type))));
}

void RowFormat::refuse_type(std::size_t column, std::string_view found) const {
    const WantedColumn wanted = roles().wanted().at(column);
    throw Error(Fault::WrongType,
                concat("column ", in_quotes(wanted.name), " has type ", found, " on a shard, but ",
                       type_name(wanted.read_as), " where the training runs"),
                "Declare the foreign table's columns with the types of the remote ones.");
}

void refuse_changed_rows() {
    throw Error(Fault::RowsChanged, "the source's rows changed between two passes",
                "Train while nothing writes to it, leave out the rows that change, or end the "
                "source with OFFSET 0 to have it read only once.");
}

} // namespace dt
