// SQL conditions that say where a row goes in a model.
#pragma once

#include <span>
#include <string>

#include "core/render/sql/conditions.hpp"

namespace dt {

// Each condition is false or NULL where it does not hold.
class SqlRouting {
public:
    SqlRouting(const Model& model, const SqlDialect& dialect, const SqlConditions& conditions)
        : model_(model), dialect_(dialect), conditions_(conditions) {}

    [[nodiscard]] std::string meets(const Rule& rule) const;

    // The row's value, or else a surrogate's, leads to one of these neighbouring siblings.
    [[nodiscard]] std::string leads_to(const Tree& tree, std::span<const NodeId> siblings) const;

    // The value is a known category without a branch. The SQL is empty if there is none.
    [[nodiscard]] std::string ends_at(const Tree& tree, NodeId id) const;

private:
    [[nodiscard]] std::string known(const Condition& condition, bool takes_unlisted = false) const;
    [[nodiscard]] std::vector<std::uint32_t> unlisted(const Tree& tree, NodeId id) const;
    [[nodiscard]] std::string own_value_leads_to(const Tree& tree,
                                                 std::span<const NodeId> siblings) const;

    const Model& model_;
    const SqlDialect& dialect_;
    const SqlConditions& conditions_;
};

} // namespace dt
