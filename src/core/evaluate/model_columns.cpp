#include "core/evaluate/model_columns.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/result_set.hpp"
#include "core/base/text.hpp"
#include "core/model/imported.hpp"

namespace dt {
namespace {

std::size_t needed_column(std::span<const SourceColumn> source, const std::string& name,
                          std::string_view purpose, const std::string& hint) {
    const std::optional<std::size_t> column = column_named(source, name);
    if (!column) {
        throw Error(Fault::UnknownColumn,
                    concat("the source has no column ", in_quotes(name), ", which ", purpose),
                    hint);
    }
    return *column;
}

Type suitable_type(const SourceColumn& column, bool suits, std::string_view role) {
    if (!column.type || !suits) {
        throw Error(Fault::WrongType,
                    concat("column ", in_quotes(column.name), " has type ", column.declared_type,
                           ", which cannot be the model's ", role),
                    "Cast it as it was cast for training.");
    }
    return *column.type;
}

bool holds_numbers(const SourceColumn& column) {
    return is_number(column.type.value_or(Type::Text));
}

// Only the host can fold case or read every interval, and a numeric keeps its digits unless a
// double is wanted.
Type reading_type(Type column, Type feature) {
    if (is_textual(column) && (feature == Type::Citext || feature == Type::Interval)) {
        return feature;
    }
    const bool wants_double = feature == Type::Double || feature == Type::Numeric;
    return column == Type::Citext || (column == Type::Numeric && !wants_double) ? Type::Text
                                                                                : column;
}

} // namespace

Roles roles_for_predicting(std::vector<SourceColumn> source, const Predictor& predictor) {
    const Model& model = predictor.model();
    Roles roles;
    roles.source = std::move(source);
    if (model.weight_column) {
        roles.weight = column_named(roles.source, *model.weight_column);
    }
    if (roles.weight) {
        suitable_type(roles.source[*roles.weight], holds_numbers(roles.source[*roles.weight]),
                      "weight");
    }

    if (model.target.exposure) {
        roles.exposure = column_named(roles.source, *model.target.exposure);
    }
    if (roles.exposure) {
        suitable_type(roles.source[*roles.exposure], holds_numbers(roles.source[*roles.exposure]),
                      "exposure");
    }

    for (const std::uint32_t tested : predictor.tested_features()) {
        add_feature(roles, model.features[tested]);
    }
    return roles;
}

Roles roles_for_judging(std::vector<SourceColumn> source, const Predictor& predictor) {
    const Model& model = predictor.model();
    if (model.is_isolation()) {
        throw Error(Fault::WrongType, "an isolation forest has no target to be judged on",
                    "Rank rows by anomaly_score, ask contributions why one is strange, and use "
                    "drift on new rows.");
    }
    if (model.target.exposure) {
        needed_column(source, *model.target.exposure, "is the model's exposure",
                      "Add it, as 1 if every row has one unit, or rename a column with AS.");
    }
    const std::size_t target =
        needed_column(source, model.target.name, "is the model's target",
                      "Judging needs the actual outcomes. Add them, or rename a column with AS." +
                          hint_on_target_name(model));
    const Type type = suitable_type(
        source[target], !model.is_regression() || holds_numbers(source[target]), "target");
    Roles roles = roles_for_predicting(std::move(source), predictor);
    roles.target = {target, {model.target.name, type, model.target.task, {}}, {}};
    roles.target->target.loss = model.target.loss;
    return roles;
}

void add_feature(Roles& roles, const Feature& feature) {
    const std::size_t column =
        needed_column(roles.source, feature.column_name(), "the model tests",
                      "Add it, as NULL if it is unknown, or rename a column with AS." +
                          hint_on_feature_names(feature.is_imported));
    if (feature.accessor) { // The host converts it, and checks the column's type.
        roles.features.push_back({column, {feature.name, feature.column_type(), {}, {}}});
        roles.features.back().feature.accessor = feature.accessor;
        return;
    }
    const Type own = suitable_type(roles.source[column], true, "feature");
    roles.features.push_back(
        {column, {feature.name, reading_type(own, feature.column_type()), {}, {}}});
}

std::optional<std::size_t> place_of_feature(const Roles& roles, const std::string& name) {
    const auto found = std::ranges::find_if(
        roles.features, [&](const FeatureRole& role) { return role.feature.name == name; });
    return only_if<std::size_t>(found != roles.features.end(), found - roles.features.begin());
}

std::optional<std::uint32_t> label_in(const Model& model, Type type, const std::string& spelling) {
    const std::optional<std::uint32_t> label = model.target.label_named(spelling);
    if (!label && type == Type::Char) { // The model's classes may have kept their padding.
        const std::vector<std::string>& classes = model.target.classes;
        std::string storage;
        const auto found = std::ranges::find_if(classes, [&](const std::string& name) {
            return parse_textual(type, name, storage) == spelling;
        });
        return only_if<std::uint32_t>(found != classes.end(), found - classes.begin());
    }
    return label ? label : model.target.label_named(comparable_text(type, spelling));
}

} // namespace dt
