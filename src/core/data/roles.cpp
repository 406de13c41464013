#include "core/data/roles.hpp"

#include <algorithm>
#include <set>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace dt {
namespace {

using ColumnSet = std::set<std::size_t>;

std::string as_identifier(std::string_view name) {
    name = trimmed(name);
    if (name.size() < 2 || !name.starts_with('"') || !name.ends_with('"')) {
        return lower_ascii(name);
    }
    std::string unquoted;
    for (std::size_t i = 1; i + 1 < name.size(); i += name[i] == '"' ? 2 : 1) {
        unquoted += name[i];
    }
    return unquoted;
}

ColumnSet find_columns(std::span<const SourceColumn> source, std::span<const std::string> names) {
    ColumnSet columns;
    for (const std::string& name : names) {
        columns.insert(find_column(source, name));
    }
    return columns;
}

[[noreturn]] void refuse_type(const SourceColumn& column, std::string_view role,
                              const std::string& hint) {
    throw Error(Fault::WrongType,
                concat("column ", in_quotes(column.name), " has type ", column.declared_type,
                       ", which cannot be ", role),
                hint);
}

[[noreturn]] void refuse_both(const SourceColumn& column, std::string_view first,
                              std::string_view second) {
    throw Error(
        Fault::InvalidArgument,
        concat("column ", in_quotes(column.name), " cannot be both ", first, " and ", second),
        "Give it one role.");
}

void assign_target_and_weight(Roles& roles, const ColumnChoice& choice) {
    if (choice.target) {
        const std::size_t column = find_column(roles.source, *choice.target);
        const SourceColumn& target = roles.source[column];
        if (!target.type || is_temporal(*target.type)) {
            refuse_type(target, "a target", "Cast it to text or to a number in a query.");
        }
        roles.target = {column, {target.name, *target.type, {}, {}}, {}, target.enum_labels};
    }
    if (choice.weight) {
        roles.weight = find_column(roles.source, *choice.weight);
        const SourceColumn& weight = roles.source[*roles.weight];
        if (roles.target && roles.weight == roles.target->column) {
            refuse_both(weight, "the target", "the weight");
        }
        if (!weight.type || !is_number(*weight.type)) {
            refuse_type(weight, "a weight", "Cast it to a number in a query.");
        }
    }
}

void assign_exposure(Roles& roles, const std::string& name) {
    roles.exposure = find_column(roles.source, name);
    const SourceColumn& column = roles.source[*roles.exposure];
    TargetRole& target = roles.target.value();
    if (roles.exposure == roles.weight || roles.exposure == target.column) {
        refuse_both(column, roles.exposure == roles.weight ? "the weight" : "the target",
                    "the exposure");
    }
    if (!column.type || !is_number(*column.type)) {
        refuse_type(column, "an exposure", "Convert it to a number in a query, as with extract.");
    }
    target.target.exposure = column.name;
}

// Returns the role of a column that cannot also be a feature, or nothing.
std::string_view role_of(const Roles& roles, std::size_t column) {
    return column == roles.weight                           ? "the weight"
           : column == roles.exposure                       ? "the exposure"
           : roles.target && column == roles.target->column ? "the target"
                                                            : "";
}

FeatureRole block_role(const Roles& roles, std::size_t place, Feature::Use use) {
    const SourceColumn& column = roles.source[place];
    FeatureRole role{place, {column.name, Type::Integer, true, {}, {}, use}, true, true, false};
    const std::string subject = concat("the ", role.feature.option());
    if (!role_of(roles, place).empty()) {
        refuse_both(column, role_of(roles, place), subject);
    }
    if (!column.type) {
        refuse_type(column, subject, "Cast it to text, a number or a date in a query.");
    }
    column_named(roles.source, column.name);
    (use == Feature::Use::Groups ? role.feature.group_type : role.feature.type) = *column.type;
    return role;
}

// Each part of a plain column takes a place in a row of the scan, beside the target, the weight and
// the exposure.
void add_calendar_parts(std::vector<FeatureRole>& features) {
    auto places = static_cast<std::size_t>(std::ranges::count_if(
        features, [](const FeatureRole& role) { return !role.feature.accessor; }));
    std::set<std::string> containers;
    for (const FeatureRole& role : features) {
        places += role.feature.accessor && containers.insert(role.feature.accessor->column).second
                      ? 1
                      : 0;
    }
    for (const FeatureRole& whole : std::vector(features)) {
        for (std::size_t field = 0; field < CalendarPart::names.size(); ++field) {
            const CalendarPart part{static_cast<CalendarPart::Field>(field), whole.feature.type};
            if (whole.offers_parts && whole.feature.ordered && part.exists() &&
                features.size() < limits::features &&
                (whole.feature.accessor || places + 3 < limits::widest_row)) {
                places += whole.feature.accessor ? 0 : 1;
                features.push_back(
                    {whole.column, {whole.feature.name, Type::Integer, true, {}, part}});
                features.back().feature.accessor = whole.feature.accessor;
            }
        }
    }
}

} // namespace

std::vector<std::string> Roles::excluded() const {
    std::vector<std::string> names;
    names.reserve(exclusions.size());
    for (const Exclusion& exclusion : exclusions) {
        names.push_back(exclusion.name);
    }
    return names;
}

std::vector<WantedColumn> Roles::wanted() const {
    std::vector<WantedColumn> columns;
    for (const FeatureRole& role : features) {
        const bool is_inner = role.column < source.size() && source[role.column].accessor;
        columns.push_back({is_inner ? source[role.column].origin : role.column,
                           role.feature.column_type(), role.feature.name, false,
                           role.feature.accessor});
    }
    if (target) {
        columns.push_back({target->column, target->read_as(), target->target.name, true});
    }
    for (const std::optional<std::size_t> column : {weight, exposure}) {
        if (column) {
            columns.push_back({*column, source[*column].type.value(), source[*column].name});
        }
    }
    return columns;
}

std::optional<std::size_t> column_named(std::span<const SourceColumn> source,
                                        const std::string& name) {
    const auto matches = [&](const SourceColumn& column) { return column.name == name; };
    const auto found = std::find_if(source.begin(), source.end(), matches);
    if (found == source.end()) {
        return std::nullopt;
    }
    if (std::any_of(found + 1, source.end(), matches)) {
        throw Error(Fault::AmbiguousColumn,
                    concat("the source has more than one column named ", in_quotes(name)),
                    "Give the columns different names with AS.");
    }
    return found - source.begin();
}

std::optional<std::size_t> try_column(std::span<const SourceColumn> source,
                                      const std::string& name) {
    for (const std::string& spelling : {name, as_identifier(name)}) {
        if (const auto column = column_named(source, spelling)) {
            return column;
        }
    }
    const auto matches = [&](const SourceColumn& column) {
        return column.accessor && column.accessor->dotted_name() == name;
    };
    const auto found = std::ranges::find_if(source, matches);
    if (found != source.end() && std::any_of(found + 1, source.end(), matches)) {
        throw Error(Fault::AmbiguousColumn,
                    concat("more than one feature is called ", in_quotes(name)),
                    concat("Give its full name, such as ", found->name, "."));
    }
    return only_if<std::size_t>(found != source.end(), found - source.begin());
}

std::size_t find_column(std::span<const SourceColumn> source, const std::string& name,
                        std::string_view where) {
    if (const std::optional<std::size_t> column = try_column(source, name)) {
        return *column;
    }
    std::vector<std::string> names;
    for (const SourceColumn& column : source) {
        names.push_back(column.name);
    }
    const auto inner = std::ranges::find_if(source, [&](const SourceColumn& column) {
        return column.accessor && column.accessor->dotted_name().starts_with(name + ".");
    });
    throw Error(Fault::UnknownColumn, concat("column ", in_quotes(name), " does not exist ", where),
                inner == source.end() ? suggest(name, names)
                                      : concat("Only a single feature can be named, such as ",
                                               inner->accessor->dotted_name(), "."));
}

std::size_t find_feature(std::span<const Feature> features, const std::string& name) {
    std::vector<SourceColumn> columns;
    for (const Feature& feature : features) {
        if (!feature.part) { // The parts come last, so the others keep their places.
            columns.push_back({feature.name, feature.type, {}, false, {}});
            columns.back().accessor = feature.accessor;
        }
    }
    return find_column(columns, name, "among the features");
}

Roles assign_roles(std::vector<SourceColumn> source, const ColumnChoice& choice) {
    Roles roles;
    roles.source = std::move(source);
    assign_target_and_weight(roles, choice);
    if (choice.exposure) {
        assign_exposure(roles, *choice.exposure);
    }
    if (choice.features && choice.features->empty()) {
        throw Error(Fault::InvalidArgument, "the list of features is empty",
                    "Name at least one column, or pass NULL to use them all.");
    }
    const ColumnSet listed =
        choice.features ? find_columns(roles.source, *choice.features) : ColumnSet();
    const ColumnSet excluded = find_columns(roles.source, choice.exclude);
    const ColumnSet categorical = find_columns(roles.source, choice.categorical);
    const ColumnSet ordered = find_columns(roles.source, choice.ordered);
    const auto place_of = [&](const std::optional<std::string>& name) {
        return name ? std::optional(find_column(roles.source, *name)) : std::nullopt;
    };
    const std::optional<std::size_t> group = place_of(choice.group);
    const std::optional<std::size_t> time = place_of(choice.time);
    if (group && group == time) {
        refuse_both(roles.source[*group], "the group", "the time");
    }

    for (std::size_t i = 0; i < roles.source.size(); ++i) {
        const SourceColumn& column = roles.source[i];
        const bool is_declared = categorical.contains(i) || ordered.contains(i);
        const bool is_requested = listed.contains(i) || is_declared;
        const bool is_taken = !role_of(roles, i).empty();
        const std::size_t whole = column.accessor ? column.origin : i;
        const bool is_chosen = !excluded.contains(i) && !excluded.contains(whole) &&
                               (!choice.features || listed.contains(i) || listed.contains(whole));
        if (column.accessor && (is_taken || i == group || i == time)) {
            throw Error(Fault::WrongType, concat(in_quotes(column.name), " can only be a feature"),
                        concat("For another role, make it a column in a query: ",
                               column.accessor->sql(column.type.value()), " AS name."));
        }
        if (i == group) {
            roles.features.push_back(block_role(roles, i, Feature::Use::Groups));
            if (is_requested) {
                refuse_both(column, "the group", "a feature");
            }
            continue;
        }
        if (i == time) {
            roles.features.push_back(block_role(roles, i, Feature::Use::Times));
            roles.features.back().offers_parts = is_chosen;
            continue;
        }
        if (is_taken && is_requested) {
            refuse_both(column, role_of(roles, i), "a feature");
        }
        if (categorical.contains(i) && ordered.contains(i)) {
            refuse_both(column, "categorical", "ordered");
        }
        if (is_taken || !is_chosen || (column.is_expanded && !is_declared)) {
            continue;
        }
        if (!column.type && is_requested) {
            refuse_type(column,
                        is_declared && column.container ? "categorical or ordered" : "a feature",
                        column.container ? "Name a feature inside it instead, as in attrs.plan."
                                         : "Cast it to text or to a number in a query.");
        }
        if (!column.type) {
            roles.exclusions.push_back({i, column.name, concat("type ", column.declared_type)});
        } else if (column.is_identifier && !is_requested) {
            roles.exclusions.push_back({i, column.name, "an identifier"});
        } else {
            column_named(roles.source, column.name); // prediction finds a feature by its name
            const bool in_order = is_declared
                                      ? ordered.contains(i)
                                      : is_ordered(*column.type) ||
                                            (choice.orders_enums && column.type == Type::Enum);
            roles.features.push_back(
                {i, {column.name, *column.type, in_order, {}}, is_requested, is_declared});
            roles.features.back().feature.accessor = column.accessor;
        }
    }
    if (roles.features.size() > limits::features) {
        throw Error(Fault::LimitExceeded,
                    concat("the source has ", roles.features.size(),
                           " features, above the limit of ", limits::features),
                    "Expand fewer columns.");
    }
    if (choice.adds_calendar_parts) {
        add_calendar_parts(roles.features);
    }
    return roles;
}

} // namespace dt
