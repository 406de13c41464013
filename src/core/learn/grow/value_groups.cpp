#include "core/learn/grow/value_groups.hpp"

namespace dt {

void ValueGroup::absorb(const ValueGroup& other) {
    values.insert(values.end(), other.values.begin(), other.values.end());
    sums = add_tables(sums, other.sums);
    weight += other.weight;
    rows += other.rows;
}

ValueGroups single_values(Cells table, const Scorer& scorer) {
    ValueGroups groups;
    while (!table.empty()) {
        const Cells value = take_value(table);
        groups.push_back(
            {{value.front().value}, sums_of(value), scorer.weight(value), scorer.rows(value)});
    }
    return groups;
}

void pool_light_groups(ValueGroups& groups) {
    constexpr std::size_t most_kept_apart = 200;
    if (groups.size() <= most_kept_apart + 1) {
        return;
    }
    std::stable_sort(groups.begin(), groups.end(),
                     [](const ValueGroup& a, const ValueGroup& b) { return a.weight > b.weight; });
    for (std::size_t i = most_kept_apart + 1; i < groups.size(); ++i) {
        groups[most_kept_apart].absorb(groups[i]);
    }
    groups.resize(most_kept_apart + 1);
    std::sort(groups.begin(), groups.end() - 1, [](const ValueGroup& a, const ValueGroup& b) {
        return a.values.front() < b.values.front();
    });
}

Table table_of_groups(const ValueGroups& groups) {
    Table table;
    for (Code group = 0; group < groups.size(); ++group) {
        for (const Cell& sum : groups[group].sums) {
            table.push_back({group, sum.slot, sum.amount});
        }
    }
    return table;
}

Test test_of_groups(const ValueGroups& groups) {
    Test test;
    test.kind = Test::Kind::Groups;
    for (const ValueGroup& group : groups) {
        for (const Code value : group.values) {
            test.routes.push_back({value, test.branches});
        }
        ++test.branches;
    }
    test.sort_routes();
    return test;
}

} // namespace dt
