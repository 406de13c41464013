// The class-frequency table: how much weight each value of a column has in each class.
//
// Every split is chosen from such a table, wherever its rows were counted. A table lists only the
// cells that are not empty, so its size never exceeds the rows that it counts. A cell's slot is a
// class, or more generally one part of any statistic that adds up.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "core/base/memory.hpp"
#include "core/data/schema.hpp"

namespace dt {

using Slot = std::uint32_t;

constexpr Code unknown_value = UINT32_MAX;

struct Cell {
    Code value;
    Slot slot;
    Amount amount;

    friend bool operator==(const Cell&, const Cell&) = default;
};

// Ordered by value, then slot; unknown values come last.
using Table = Buffer<Cell>;
using Cells = std::span<const Cell>;

// A table of the single value 0: the totals of a set of rows.
using Sums = Table;

Cells known_cells(Cells table);
Cells unknown_cells(Cells table);

// Removes from `table`, which must not be empty, the cells of its first value and returns them.
inline Cells take_value(Cells& table) {
    std::size_t count = 1;
    while (count < table.size() && table[count].value == table[0].value) {
        ++count;
    }
    const Cells taken = table.first(count);
    table = table.subspan(count);
    return taken;
}

Table add_tables(Cells first, Cells second);
Table subtract_table(Cells whole, Cells part);

// Makes a table of cells in any order, adding up those of one value and slot.
void normalize(Table& cells);

// The table whose values are group_of(value).
template <class GroupOf>
Table regroup(Cells table, GroupOf group_of) {
    Table grouped(table.begin(), table.end());
    for (Cell& cell : grouped) {
        cell.value = group_of(cell.value);
    }
    normalize(grouped);
    return grouped;
}

inline Sums sums_of(Cells table) {
    return regroup(table, [](Code) { return Code{0}; });
}

} // namespace dt
