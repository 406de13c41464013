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

    using Copies = std::uint32_t;

    State state = State::Whole;
    Bytes bytes;
    Bytes repeated; // more rows, each after its number of copies

    void add(std::string_view row, Copies copies, std::size_t most_bytes);
    void merge(BinnedRows other);
    void give_up(State why);

    // Checks the rows and adds them to the chunk. Whenever it is full, `empty_chunk` must empty it.
    void unload(Chunk& chunk, const std::function<void()>& empty_chunk) const;

    template <class Wire>
    void fields(Wire& wire) {
        wire(state, bytes, repeated);
    }

private:
    bool has_room(std::size_t more, std::size_t most_bytes);
};

// All copies of a row fall in one slice, which a common row would overfill. So each row waits here,
// and its copies are counted, until another row takes its slot.
class RepeatFinder {
public:
    RepeatFinder(std::size_t row_bytes, std::size_t most_bytes);

    void add(const Chunk& chunk, BinnedRows& rows);
    void finish(BinnedRows& rows);

private:
    [[nodiscard]] std::string_view row_in(std::size_t slot) const {
        return {&recent_[slot * row_.size()], row_.size()};
    }

    std::size_t most_bytes_;
    Bytes row_;
    Buffer<BinnedRows::Copies> copies_; // for each slot
    Bytes recent_;
};

} // namespace dt
