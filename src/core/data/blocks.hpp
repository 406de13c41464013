// The groups and times of a table's rows, which decide what may be held out from what.
//
// The columns that the options `group` and `time` name travel as features that no split may test,
// so every engine bins, sends and spools them like any other.
#pragma once

#include "core/base/decimal.hpp"
#include "core/data/dataset.hpp"

namespace dt {

// A table's parts may be added in any order. Weights play no part.
class Blocks {
public:
    explicit Blocks(const Schema& schema);
    explicit Blocks(const Dataset& data) : Blocks(data.schema) { add(data); }
    void add(const Dataset& data);

    struct Group {
        std::uint64_t rows = 0;
        Amount outcomes = 0; // the sum of the rows' class numbers, or scaled targets
        Code latest = 0;
    };

    std::optional<std::size_t> group_feature;
    std::optional<std::size_t> time_feature;
    Buffer<Group> groups;            // for each code
    Buffer<std::uint64_t> time_rows; // likewise

    // These count only what has rows.
    [[nodiscard]] std::size_t group_count() const;
    [[nodiscard]] std::size_t time_count() const;

    // Rows of one group tend to be alike, and so tell less than as many independent ones. For each
    // feature of many categories, this is how much that raises the variance of its effects.
    [[nodiscard]] std::vector<double> design_effects() const;

private:
    // A contrast gives each category a sign at random.
    struct Contrast {
        Amount signs = 0;
        Amount signed_outcomes = 0;
    };
    std::vector<Buffer<Contrast>>
        contrasts_; // for each feature of many categories, then each group
    Int128 squared_outcomes_ = 0;
};

// Throws if a group or time column has only one value, since nothing could be held out by it.
void check_blocks(const Schema& schema);

} // namespace dt
