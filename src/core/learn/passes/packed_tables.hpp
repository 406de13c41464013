// A node's frequency tables, one after the other, in a byte or two for each cell that is not empty.
//
// They do not need a schema to be added up, since a cell's value is here its place in a dense
// table, code * slots + slot, and its slot is 0.
#pragma once

#include <vector>

#include "core/base/wire.hpp"
#include "core/frequency/table.hpp"

namespace dt {

void append_packed(Bytes& tables, Cells table);
std::vector<std::string_view> each_packed(const Bytes& tables);
Table unpacked(std::string_view table);

// Empty bytes stand for tables of no rows.
Bytes add_packed(const Bytes& first, const Bytes& second);
Bytes subtract_packed(const Bytes& whole, const Bytes& part);

// A table of places that is being counted: a list of cells, until a dense one is no larger.
class GrowingTable {
public:
    static constexpr std::size_t most_bytes_per_cell = 2 * sizeof(Cell);

    // Calls fill(add), which may call add(place, amount) up to `most` times.
    template <class Fill>
    void add(std::size_t places, std::size_t most, Fill fill) {
        make_room(places, most);
        if (dense_.empty()) {
            fill([&](Code place, Amount amount) { listed_.push_back({place, 0, amount}); });
        } else {
            fill([dense = dense_.data()](Code place, Amount amount) { dense[place] += amount; });
        }
    }

    // Leaves it empty.
    Table take();

private:
    void make_room(std::size_t places, std::size_t more);

    Table listed_;
    Buffer<Amount> dense_;
};

} // namespace dt
