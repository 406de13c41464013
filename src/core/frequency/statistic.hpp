// What the slots of a table hold.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/frequency/table.hpp"

namespace dt {

// For a numeric target, the slots are the moments of its scaled value.
constexpr Slot weight_slot = 0;
constexpr Slot sum_slot = 1;
constexpr Slot squares_slot = 2;

// For boosting, the weight is followed by these.
constexpr Slot gradient_slot = 1;
constexpr Slot hessian_slot = 2;

struct Statistic {
    enum class Kind : std::uint8_t { Classes, Moments };

    Kind kind = Kind::Classes;
    std::size_t slots = 0;

    [[nodiscard]] bool is_weight(Slot slot) const {
        return kind == Kind::Classes || slot == weight_slot;
    }
    [[nodiscard]] std::size_t slots_per_case() const { return kind == Kind::Classes ? 1 : slots; }

    template <class Wire>
    void fields(Wire& wire) {
        wire(kind, slots);
    }
};

// The total of one slot.
inline Amount amount_in(Cells cells, Slot slot) {
    Amount amount = 0;
    for (const Cell& cell : cells) {
        amount += cell.slot == slot ? cell.amount : 0;
    }
    return amount;
}

} // namespace dt
