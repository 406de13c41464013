// The pass in which a shard bins its rows and sends them, for a learner that needs every row.
#pragma once

#include <functional>

#include "core/base/wire.hpp"
#include "core/data/batch.hpp"
#include "core/data/chunk.hpp"
#include "core/engine/passes/row_format.hpp"

namespace dt {

// An answer must fit in memory, so a large table is sent in slices. A row's values decide its
// slice, since two scans need not give the rows in one order.
struct RowSlice {
    std::uint64_t number = 0;
    std::uint64_t count = 1;
    std::uint64_t most_bytes = 0;

    void check() const { require_sound(number < count); }

    // Drops the rows of the other slices.
    void select(const RowFormat& format, std::span<ColumnBatch> batch) const;

    template <class Wire>
    void fields(Wire& wire) {
        wire(number, count, most_bytes);
    }
};

// Each row is its part of each of a chunk's arrays, so rows merge by being appended.
struct BinnedRows {
    // A shard that cannot send its rows says so without an error, since they can still be streamed.
    enum class State : std::uint8_t { Whole, TooLarge, Changed };

    State state = State::Whole;
    Bytes bytes;

    void add(const Chunk& chunk, std::size_t most_bytes);
    void merge(BinnedRows other);
    void give_up(State why);

    // Checks the rows and adds them to the chunk. Whenever it is full, `empty_chunk` must empty it.
    void unload(Chunk& chunk, const std::function<void()>& empty_chunk) const;

    template <class Wire>
    void fields(Wire& wire) {
        wire(state, bytes);
    }

private:
    bool make_room(std::size_t more, std::size_t most_bytes);
};

} // namespace dt
