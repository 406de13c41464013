#include "core/render/sql/routing.hpp"

#include "core/base/text.hpp"
#include "core/model/conditions.hpp"
#include "core/render/phrases.hpp"

namespace dt {
namespace {

Condition surrogate_condition(const Surrogate& surrogate, std::size_t side) {
    const Branch& branch = surrogate.branches.at(side);
    Condition condition{surrogate.feature, {}, {}, branch.categories};
    if (branch.kind == Branch::Kind::UpTo) {
        condition.up_to = branch.bound;
    } else if (branch.kind == Branch::Kind::Rest) {
        condition.above = surrogate.branches.at(1 - side).bound;
    }
    return condition;
}

} // namespace

std::string SqlRouting::known(const Condition& condition, bool takes_unlisted) const {
    const Feature& feature = model_.features[condition.feature];
    const bool takes_unseen =
        model_.unseen == Unseen::Typical && !feature.categories.empty() &&
        (feature.ordered ? condition.admits({typical_category(feature)}) : takes_unlisted);
    return takes_unseen ? conditions_.known_or_unseen(condition) : conditions_.known(condition);
}

std::string SqlRouting::meets(const Rule& rule) const {
    return join_each(rule.conditions, " AND ", [&](const Condition& c) { return known(c); });
}

std::string SqlRouting::own_value_leads_to(const Tree& tree,
                                           std::span<const NodeId> siblings) const {
    const NodeId parent = tree.nodes[siblings.front()].parent;
    const std::uint32_t feature = tree.nodes[parent].feature;
    if (model_.features[feature].ordered) {
        std::optional<Condition> range;
        for (const NodeId id : siblings) {
            if (const std::optional<Condition> own = branch_condition(model_, tree, id)) {
                range = range.value_or(*own);
                range->up_to = own->up_to;
            }
        }
        return range ? known(*range) : dialect_.truth(false);
    }
    Condition among{feature, {}, {}, {}};
    bool takes_unlisted = false;
    for (const NodeId id : siblings) {
        const Branch& branch = tree.nodes[id].branch;
        const bool is_rest = branch.kind == Branch::Kind::Rest;
        takes_unlisted = takes_unlisted || is_rest;
        const std::vector<std::uint32_t> own = is_rest ? unlisted(tree, parent) : branch.categories;
        among.categories.insert(among.categories.end(), own.begin(), own.end());
    }
    return known(among, takes_unlisted);
}

std::string SqlRouting::leads_to(const Tree& tree, std::span<const NodeId> siblings) const {
    const Node& parent = tree.nodes[tree.nodes[siblings.front()].parent];
    if (parent.surrogates.empty()) {
        return own_value_leads_to(tree, siblings);
    }
    const std::size_t side = siblings.front() == parent.children.front() ? 0 : 1;
    const auto either = [&](const std::string& here, const std::string& elsewhere) {
        return concat(" WHEN ", here, " THEN ", dialect_.truth(true), " WHEN ", elsewhere, " THEN ",
                      dialect_.truth(false));
    };
    std::string sql = "CASE" + either(own_value_leads_to(tree, siblings),
                                      own_value_leads_to(tree, {&parent.children[1 - side], 1}));
    for (const Surrogate& surrogate : parent.surrogates) {
        sql += either(known(surrogate_condition(surrogate, side)),
                      known(surrogate_condition(surrogate, 1 - side)));
    }
    return sql + " END";
}

// Where new categories are typical the SQL names the other categories, so none may be left out
// for being unable to reach the node.
std::vector<std::uint32_t> SqlRouting::unlisted(const Tree& tree, NodeId id) const {
    const Node& node = tree.nodes[id];
    return model_.unseen == Unseen::Typical
               ? other_categories(model_.features[node.feature], listed_categories(tree, node))
               : unlisted_categories(model_, tree, id);
}

std::string SqlRouting::ends_at(const Tree& tree, NodeId id) const {
    const Node& node = tree.nodes[id];
    const auto is_rest = [&](NodeId c) { return tree.nodes[c].branch.kind == Branch::Kind::Rest; };
    const bool may_end = model_.unseen == Unseen::Typical
                             ? std::ranges::none_of(node.children, is_rest)
                             : has_empty_branch(model_, tree, id);
    return may_end ? known({node.feature, {}, {}, unlisted(tree, id)}, true) : "";
}

} // namespace dt
