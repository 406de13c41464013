#include "core/engine/passes/binned_rows.hpp"

#include <cstring>

#include "core/base/interrupts.hpp"
#include "core/base/random.hpp"
#include "core/data/row_filter.hpp"
#include "core/engine/passes/bin_mapper.hpp"

namespace dt {
namespace {

constexpr std::size_t most_recent_rows = 4096;
constexpr std::size_t bytes_of_recent_rows = 1 << 18;

// Codes and labels are used as indexes, and the others are summed in units that have little to
// spare.
void check_rows(const Dataset& data, std::size_t first) {
    const Schema& schema = data.schema;
    bool is_sound = true;
    for (std::size_t feature = 0; feature < data.columns.size(); ++feature) {
        const Code unknown = schema.domains[feature].levels;
        for (std::size_t row = first; row < schema.rows && unknown != UINT8_MAX; ++row) {
            is_sound = is_sound && data.columns[feature][row] <= unknown;
        }
    }
    for (std::size_t row = first; row < schema.rows; ++row) {
        is_sound = is_sound && data.weight(row) > 0 &&
                   (data.numbers.empty() ? data.labels[row] < schema.target.classes.size()
                                         : is_within(schema.numbers, data.numbers[row]));
    }
    require_sound(is_sound);
}

// The rows lie `step` bytes apart.
void unload_rows(const char* rows, std::size_t step, std::size_t count, Chunk& chunk,
                 const std::function<void()>& empty_chunk) {
    constexpr std::size_t rows_at_once = 8192;
    while (count > 0) {
        check_interrupts();
        const std::size_t first = chunk.rows();
        chunk.resize(first + std::min({count, chunk.room(), rows_at_once}));
        for (std::size_t row = first; row < chunk.rows(); ++row, --count) {
            const char* in = std::exchange(rows, rows + step);
            for (const Chunk::Array& array : chunk.arrays()) {
                std::memcpy(array.start + row * array.width, std::exchange(in, in + array.width),
                            array.width);
            }
        }
        check_rows(chunk.data(), first);
        if (chunk.room() == 0) {
            empty_chunk();
        }
    }
}

} // namespace

void RowSlice::select(const RowFormat& format, std::span<ColumnBatch> batch) const {
    if (count == 1) {
        return;
    }
    std::vector<std::uint64_t> hashes(batch.front().rows, 0);
    for (std::size_t i = 0; i < batch.size(); ++i) {
        const bool is_text = i < format.features.size() ? is_textual(format.features[i].type)
                                                        : i == format.layout().target &&
                                                              is_textual(format.target.read_as());
        for (std::size_t row = 0; row < hashes.size(); ++row) {
            if (!batch[i].nulls[row]) {
                hashes[row] =
                    mix(hashes[row], is_text ? hash_of(batch[i].text(row))
                                             : static_cast<std::uint64_t>(batch[i].bits[row]));
            }
        }
    }
    std::vector<std::size_t> kept;
    for (std::size_t row = 0; row < hashes.size(); ++row) {
        if (hashes[row] % count == number) {
            kept.push_back(row);
        }
    }
    keep_rows(batch, kept);
}

void BinnedRows::give_up(State why) {
    state = std::max(state, why);
    free_storage(bytes);
    free_storage(repeated);
}

// The buffers double as they grow, and are copied to be sent.
bool BinnedRows::has_room(std::size_t more, std::size_t most_bytes) {
    constexpr std::size_t largest_answer =
        400'000'000; // a value may have 1 GB, and travels as text
    if (state != State::Whole || bytes.size() + repeated.size() + more >
                                     std::min({most_bytes, memory::limit() / 4, largest_answer})) {
        give_up(State::TooLarge);
    }
    return state == State::Whole;
}

void BinnedRows::add(std::string_view row, Copies copies, std::size_t most_bytes) {
    const std::size_t counted_bytes = sizeof copies + row.size();
    if (!has_room(std::min<std::size_t>(copies * row.size(), counted_bytes), most_bytes)) {
        return;
    }
    if (copies * row.size() > counted_bytes) {
        append_bytes(repeated, {reinterpret_cast<const char*>(&copies), sizeof copies});
        append_bytes(repeated, row);
        return;
    }
    for (; copies > 0; --copies) {
        append_bytes(bytes, row);
    }
}

void BinnedRows::merge(BinnedRows other) {
    if (other.state != State::Whole) {
        give_up(other.state);
    } else if (state == State::Whole && bytes.empty() && repeated.empty()) {
        *this = std::move(other);
    } else if (has_room(other.bytes.size() + other.repeated.size(), SIZE_MAX)) {
        append_bytes(bytes, view_of(other.bytes));
        append_bytes(repeated, view_of(other.repeated));
    }
}

void BinnedRows::unload(Chunk& chunk, const std::function<void()>& empty_chunk) const {
    const std::size_t row_bytes = chunk.row_bytes();
    const std::size_t counted_bytes = sizeof(Copies) + row_bytes;
    require_sound(bytes.size() % row_bytes == 0 && repeated.size() % counted_bytes == 0);
    unload_rows(bytes.data(), row_bytes, bytes.size() / row_bytes, chunk, empty_chunk);
    for (std::size_t at = 0; at < repeated.size(); at += counted_bytes) {
        Copies copies = 0;
        std::memcpy(&copies, &repeated[at], sizeof copies);
        unload_rows(&repeated[at + sizeof copies], 0, copies, chunk, empty_chunk);
    }
}

RepeatFinder::RepeatFinder(std::size_t row_bytes, std::size_t most_bytes)
    : most_bytes_(most_bytes), row_(row_bytes),
      copies_(std::clamp<std::size_t>(bytes_of_recent_rows / row_bytes, 1, most_recent_rows), 0),
      recent_(copies_.size() * row_bytes, 0) {}

void RepeatFinder::add(const Chunk& chunk, BinnedRows& rows) {
    for (std::size_t row = 0; row < chunk.rows(); ++row) {
        char* out = row_.data();
        for (const Chunk::Array& array : chunk.arrays()) {
            out = std::copy_n(array.start + row * array.width, array.width, out);
        }
        const std::size_t slot = hash_of(view_of(row_)) % copies_.size();
        if (row_in(slot) != view_of(row_) || copies_[slot] == UINT32_MAX) {
            rows.add(row_in(slot), std::exchange(copies_[slot], 0), most_bytes_);
            std::ranges::copy(row_, &recent_[slot * row_.size()]);
        }
        ++copies_[slot];
    }
}

void RepeatFinder::finish(BinnedRows& rows) {
    for (std::size_t slot = 0; slot < copies_.size(); ++slot) {
        rows.add(row_in(slot), std::exchange(copies_[slot], 0), most_bytes_);
    }
}

} // namespace dt
