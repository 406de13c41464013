#include "core/learn/passes/packed_tables.hpp"

#include <protozero/varint.hpp>

namespace dt {
namespace {

Bytes combined(const Bytes& first, const Bytes& second, Table (*combine)(Cells, Cells)) {
    std::vector<std::string_view> firsts = each_packed(first);
    std::vector<std::string_view> seconds = each_packed(second);
    firsts.resize(std::max(firsts.size(), seconds.size()));
    seconds.resize(firsts.size());
    Bytes tables;
    for (std::size_t i = 0; i < firsts.size(); ++i) {
        append_packed(tables, combine(unpacked(firsts[i]), unpacked(seconds[i])));
    }
    tables.shrink_to_fit();
    return tables;
}

} // namespace

// First come the low bits that no amount has, which makes counts of whole rows small. Then, for
// each cell, its amount with a bit that says whether a number of skipped places follows.
void append_packed(Bytes& tables, Cells table) {
    std::uint64_t all_bits = std::uint64_t{1} << 62;
    for (const Cell& cell : table) {
        all_bits |= static_cast<std::uint64_t>(cell.amount);
    }
    const auto shift = static_cast<std::uint8_t>(std::countr_zero(all_bits));
    WireWriter packed;
    packed(shift);
    Code next = 0;
    for (const Cell& cell : table) {
        packed(protozero::encode_zigzag64(cell.amount >> shift) << 1 |
               (cell.value > next ? 1U : 0U));
        if (cell.value > next) {
            packed(cell.value - next);
        }
        next = cell.value + 1;
    }
    append_bytes(tables, view_of(to_wire(packed.bytes)));
}

std::vector<std::string_view> each_packed(const Bytes& tables) {
    std::vector<std::string_view> each;
    for (WireReader reader(view_of(tables)); !reader.is_at_end();) {
        each.push_back(reader.take_bytes());
    }
    return each;
}

Table unpacked(std::string_view table) {
    WireReader reader(table);
    const std::uint64_t shift = table.empty() ? 0 : reader.take_unsigned();
    require_sound(shift <= 62);
    Table cells;
    cells.reserve(table.size() / 2);
    Amount size = 0; // of all amounts together, so that no sum of them overflows
    for (std::uint64_t place = 0; !reader.is_at_end(); ++place) {
        const std::uint64_t word = reader.take_unsigned();
        place += (word & 1) == 0 ? 0 : std::min<std::uint64_t>(reader.take_unsigned(), UINT32_MAX);
        const Amount amount = protozero::decode_zigzag64(word >> 1);
        require_sound(place < UINT32_MAX && amount != 0 && std::abs(amount) <= INT64_MAX >> shift);
        size = sound_sum(size, std::abs(amount) << shift);
        cells.push_back({static_cast<Code>(place), 0, amount << shift});
    }
    return cells;
}

Bytes add_packed(const Bytes& first, const Bytes& second) {
    return first.empty() ? second : second.empty() ? first : combined(first, second, add_tables);
}

Bytes subtract_packed(const Bytes& whole, const Bytes& part) {
    return combined(whole, part, subtract_table);
}

void GrowingTable::make_room(std::size_t places, std::size_t more) {
    if (!dense_.empty() || listed_.size() + more <= listed_.capacity()) {
        return;
    }
    normalize(listed_);
    const std::size_t capacity = 2 * (listed_.size() + more);
    if (capacity * sizeof(Cell) < places * sizeof(Amount)) {
        listed_.reserve(capacity);
        return;
    }
    dense_.assign(places, 0);
    for (const Cell& cell : std::exchange(listed_, {})) {
        dense_[cell.value] = cell.amount;
    }
}

Table GrowingTable::take() {
    Table table = std::exchange(listed_, {});
    normalize(table);
    for (Code place = 0; place < dense_.size(); ++place) {
        if (dense_[place] != 0) {
            table.push_back({place, 0, dense_[place]});
        }
    }
    free_storage(dense_);
    return table;
}

} // namespace dt
