#include "core/grow/value_groups.hpp"

namespace dt {

void ValueGroup::absorb(const ValueGroup& other) {
    values.insert(values.end(), other.values.begin(), other.values.end());
    sums = add_histograms(sums, other.sums);
    weight += other.weight;
    rows += other.rows;
}

ValueGroups single_values(Entries histogram, const Scorer& scorer) {
    ValueGroups groups;
    while (!histogram.empty()) {
        const Entries value = take_value(histogram);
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
    std::ranges::stable_sort(groups, std::greater(), &ValueGroup::weight);
    for (std::size_t i = most_kept_apart + 1; i < groups.size(); ++i) {
        groups[most_kept_apart].absorb(groups[i]);
    }
    groups.resize(most_kept_apart + 1);
    std::ranges::sort(groups.begin(), groups.end() - 1, {},
                      [](const ValueGroup& group) { return group.values.front(); });
}

Histogram histogram_of_groups(const ValueGroups& groups) {
    Histogram histogram;
    for (Code group = 0; group < groups.size(); ++group) {
        for (const Entry& sum : groups[group].sums) {
            histogram.push_back({group, sum.statistic, sum.amount});
        }
    }
    return histogram;
}

Split split_of_groups(const ValueGroups& groups) {
    Split split;
    split.kind = Split::Kind::Groups;
    for (const ValueGroup& group : groups) {
        for (const Code value : group.values) {
            split.routes.push_back({value, split.branches});
        }
        ++split.branches;
    }
    split.sort_routes();
    return split;
}

} // namespace dt
