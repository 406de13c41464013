#include "core/frequency/table.hpp"

namespace dt {
namespace {

std::uint64_t place_of(const Cell& cell) {
    return std::uint64_t{cell.value} << 32 | cell.slot;
}

template <int Sign>
Table combine(Cells first, Cells second) {
    Table result(first.size() + second.size());
    Cell* out = result.data();
    auto a = first.begin();
    auto b = second.begin();
    while (a != first.end() && b != second.end()) {
        const bool from_first = place_of(*a) <= place_of(*b);
        const bool from_second = place_of(*b) <= place_of(*a);
        *out = from_first ? *a : *b;
        out->amount = (from_first ? a->amount : 0) + (from_second ? Sign * b->amount : 0);
        out += out->amount != 0 ? 1 : 0;
        a += from_first ? 1 : 0;
        b += from_second ? 1 : 0;
    }
    out = std::copy(a, first.end(), out);
    for (; b != second.end(); ++b) {
        *out++ = {b->value, b->slot, Sign * b->amount};
    }
    result.resize(out - result.data());
    return result;
}

} // namespace

Cells unknown_cells(Cells table) {
    std::size_t known = table.size();
    while (known > 0 && table[known - 1].value == unknown_value) {
        --known;
    }
    return table.subspan(known);
}

Cells known_cells(Cells table) {
    return table.first(table.size() - unknown_cells(table).size());
}

Table add_tables(Cells first, Cells second) {
    return combine<1>(first, second);
}
Table subtract_table(Cells whole, Cells part) {
    return combine<-1>(whole, part);
}

void normalize(Table& cells) {
    std::sort(cells.begin(), cells.end(),
              [](const Cell& a, const Cell& b) { return place_of(a) < place_of(b); });
    std::size_t kept = 0;
    for (const Cell& cell : cells) {
        if (kept > 0 && place_of(cells[kept - 1]) == place_of(cell)) {
            cells[kept - 1].amount += cell.amount;
        } else {
            cells[kept++] = cell;
        }
    }
    cells.resize(kept);
    std::erase_if(cells, [](const Cell& cell) { return cell.amount == 0; });
}

} // namespace dt
