#include "core/engine/passes/binned_rows.hpp"

#include <cstring>

#include "core/base/interrupts.hpp"
#include "core/base/random.hpp"
#include "core/engine/passes/bin_mapper.hpp"

namespace dt {
namespace {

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

} // namespace

void RowSlice::select(const RowFormat& format, std::span<ColumnBatch> batch) const {
    if (count == 1) {
        return;
    }
    std::vector<std::uint64_t> hashes(batch.front().rows, 0);
    for (std::size_t i = 0; i < format.features.size(); ++i) {
        const bool is_text = is_textual(format.features[i].type);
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
    for (ColumnBatch& column : batch) {
        for (std::size_t i = 0; i < kept.size(); ++i) {
            column.bits[i] = column.bits[kept[i]];
            column.nulls[i] = column.nulls[kept[i]];
        }
        column.rows = kept.size();
    }
}

void BinnedRows::give_up(State why) {
    state = std::max(state, why);
    free_storage(bytes);
}

// The buffer doubles as it grows, and is copied to be sent.
bool BinnedRows::make_room(std::size_t more, std::size_t most_bytes) {
    constexpr std::size_t largest_answer =
        400'000'000; // a value may have 1 GB, and travels as text
    if (state != State::Whole ||
        bytes.size() + more > std::min({most_bytes, memory::limit() / 4, largest_answer})) {
        give_up(State::TooLarge);
        return false;
    }
    bytes.resize(bytes.size() + more);
    return true;
}

void BinnedRows::add(const Chunk& chunk, std::size_t most_bytes) {
    const std::size_t more = chunk.rows() * chunk.row_bytes();
    if (!make_room(more, most_bytes)) {
        return;
    }
    char* out = bytes.data() + bytes.size() - more;
    for (std::size_t row = 0; row < chunk.rows(); ++row) {
        for (const Chunk::Array& array : chunk.arrays()) {
            out = std::copy_n(array.start + row * array.width, array.width, out);
        }
    }
}

void BinnedRows::merge(BinnedRows other) {
    if (other.state != State::Whole) {
        give_up(other.state);
    } else if (state == State::Whole && bytes.empty()) {
        bytes = std::move(other.bytes);
    } else if (make_room(other.bytes.size(), SIZE_MAX)) {
        std::ranges::copy(other.bytes, bytes.end() - std::ssize(other.bytes));
    }
}

void BinnedRows::unload(Chunk& chunk, const std::function<void()>& empty_chunk) const {
    constexpr std::size_t rows_at_once = 8192;
    require_sound(bytes.size() % chunk.row_bytes() == 0);
    const char* in = bytes.data();
    for (std::size_t left = bytes.size() / chunk.row_bytes(); left > 0;) {
        check_interrupts();
        const std::size_t first = chunk.rows();
        const std::size_t count = std::min({left, chunk.room(), rows_at_once});
        chunk.resize(first + count);
        for (std::size_t row = first; row < chunk.rows(); ++row) {
            for (const Chunk::Array& array : chunk.arrays()) {
                std::memcpy(array.start + row * array.width, std::exchange(in, in + array.width),
                            array.width);
            }
        }
        check_rows(chunk.data(), first);
        left -= count;
        if (chunk.room() == 0) {
            empty_chunk();
        }
    }
}

} // namespace dt
