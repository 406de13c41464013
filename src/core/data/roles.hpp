// Which of a source's columns are the target, the weight and the features.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/result_set.hpp"
#include "core/data/feature.hpp"

namespace dt {

struct SourceColumn {
    std::string name;
    std::optional<Type> type; // nothing if unsupported
    std::string declared_type;
    bool is_identifier = false;
    std::vector<std::string> enum_labels;
    std::optional<Container> container = {};
    Type element_type = Type::Text; // of a container that has positions
    bool is_expanded = false;       // What it holds follows as further columns.

    // These are set for such a further column.
    std::optional<Accessor> accessor = {};
    std::size_t origin = 0;
};

// Columns by the names that the user gave.
struct ColumnChoice {
    std::optional<std::string> target;
    std::optional<std::string> weight;
    std::optional<std::string> exposure;
    std::optional<std::string> group;
    std::optional<std::string> time;
    std::optional<std::vector<std::string>> features;
    std::vector<std::string> exclude;
    std::vector<std::string> categorical;
    std::vector<std::string> ordered;
    bool orders_enums = false;
    bool adds_calendar_parts = false;
};

struct TargetRole {
    std::size_t column = 0;
    Target target;
    // If the task was guessed from the type, this hint tells the user how to ask for the other.
    std::string task_hint;
    std::vector<std::string> enum_labels = {};
    bool caps_wild_values = false;

    // A class keeps its column's spelling: a numeric's scale, a citext's case.
    [[nodiscard]] Type read_as() const {
        const bool needs_spelling = target.type == Type::Numeric || target.type == Type::Citext;
        return needs_spelling && target.task == Task::Classification ? Type::Text : target.type;
    }
};

// A feature has a name and a type of its own, and gets its own column in every batch. Several
// features may therefore come from one source column.
struct FeatureRole {
    std::size_t column = 0;
    Feature feature;
    bool is_requested = false; // the user named it, so it is never left out
    bool is_declared = false;  // the user said whether it is ordered
    bool offers_parts = true;
};

// A column, or a feature from it, that was left out without being asked.
struct Exclusion {
    std::size_t column = 0;
    std::string name;
    std::string reason;
};

// A source column that the batches must hold.
struct WantedColumn {
    std::size_t column;
    Type read_as;
    std::string name;
    bool is_target = false;
    std::optional<Accessor> accessor = {};
    bool is_surveyed = false; // It comes as text, which lists what the container holds.
};

// The places of a batch's columns. Feature i is at place i.
struct BatchLayout {
    BatchLayout(std::size_t features, bool has_target, bool has_weight, bool has_exposure)
        : target(only_if(has_target, features)),
          weight(only_if(has_weight, features + (has_target ? 1 : 0))),
          exposure(only_if(has_exposure, features + (has_target ? 1 : 0) + (has_weight ? 1 : 0))) {}

    std::optional<std::size_t> target;
    std::optional<std::size_t> weight;
    std::optional<std::size_t> exposure;
};

struct Roles {
    std::vector<SourceColumn> source;
    std::optional<TargetRole> target;
    std::optional<std::size_t> weight;
    std::vector<FeatureRole> features; // They are in the source's order, and then come the parts.
    std::vector<Exclusion> exclusions;
    std::optional<std::size_t> exposure = {};

    [[nodiscard]] BatchLayout layout() const {
        return {features.size(), target.has_value(), weight.has_value(), exposure.has_value()};
    }
    [[nodiscard]] bool has_weights() const { return weight || exposure; }

    // Lists the columns in the order of the layout.
    [[nodiscard]] std::vector<WantedColumn> wanted() const;
    [[nodiscard]] std::vector<std::string> excluded() const;
};

// Matches the name exactly, and throws if two columns have it.
std::optional<std::size_t> column_named(std::span<const SourceColumn> source,
                                        const std::string& name);

// A name is taken as written; failing that, as an SQL identifier, or as a dotted name.
std::optional<std::size_t> try_column(std::span<const SourceColumn> source,
                                      const std::string& name);
std::size_t find_column(std::span<const SourceColumn> source, const std::string& name,
                        std::string_view where = "in the source");

// Finds a whole column in the same way.
std::size_t find_feature(std::span<const Feature> features, const std::string& name);

Roles assign_roles(std::vector<SourceColumn> source, const ColumnChoice& choice);

} // namespace dt
