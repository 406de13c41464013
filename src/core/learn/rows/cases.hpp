// The rows at a node, for a table in memory.
#pragma once

#include "core/data/dataset.hpp"
#include "core/learn/test.hpp"

namespace dt {

struct alignas(8) Case {
    Row row;
    std::uint32_t label; // a copy, which saves counting a cache miss
};

struct Cases {
    Buffer<Case> list;      // by ascending row
    Buffer<Amount> weights; // empty where each weighs 1
    Buffer<Amount> sums;    // for regression: the weight times the scaled target

    [[nodiscard]] std::size_t size() const { return list.size(); }
};

// Below the root a node's rows lie far apart, so each is fetched this many cases ahead.
constexpr std::size_t cases_ahead = 16;

// Calls visit(i, code) for each case.
template <class Visit>
void for_each_code(const CodeColumn& column, const Cases& cases, Visit visit) {
    const Case* list = cases.list.data();
    const std::size_t size = cases.size();
    const auto walk = [&](const auto* codes, std::size_t stride) {
        for (std::size_t i = 0; i < size; ++i) {
            __builtin_prefetch(codes + list[std::min(i + 2 * cases_ahead, size - 1)].row * stride);
            visit(i, Code{codes[list[i].row * stride]});
        }
    };
    column.narrow != nullptr ? walk(column.narrow, column.stride) : walk(column.wide.data(), 1);
}

// The rows with a positive weight among `weights`, which has one for each row; or, if it is empty,
// all rows at weight 1.
Cases cases_with(const Dataset& data, const Buffer<Amount>& weights);

inline Cases all_cases(const Dataset& data) {
    return cases_with(data, data.weights);
}

// The branch that a row takes by its own value or by a surrogate, if any.
inline BranchId branch_of(const Dataset& data, const Test& test, Row row) {
    const auto by = [&](const Test& asked) {
        const Code code = data.columns[asked.feature][row];
        return code == data.schema.domains[asked.feature].levels ? asked.unknown
                                                                 : asked.branch_of_known(code);
    };
    BranchId branch = by(test);
    for (std::size_t i = 0; branch == no_branch && i < test.surrogates.size(); ++i) {
        branch = by(test.surrogates[i]);
    }
    return branch;
}

// The cases that a test decides, with their branches for labels.
Cases by_branch(const Dataset& data, const Test& test, const Cases& cases);

} // namespace dt
