#include "core/engine/passes/carried_rows.hpp"

#include <cstring>

namespace dt {
namespace {

bool has_sums(const Chunk& chunk) {
    return chunk.data().schema.target.task == Task::Regression;
}

} // namespace

std::size_t carried_row_bytes(const Chunk& chunk) {
    return chunk.row_bytes() + sizeof(Amount) * (has_sums(chunk) ? 2 : 1);
}

void carry_rows(const Chunk& from, const Cases& cases, Bytes& rows) {
    const std::size_t start = rows.size();
    rows.resize(start + cases.size() * carried_row_bytes(from));
    char* out = rows.data() + start;
    const auto put = [&](const void* bytes, std::size_t size) {
        out = std::copy_n(static_cast<const char*>(bytes), size, out);
    };
    const Amount one = from.data().schema.weights.one();
    for (std::size_t i = 0; i < cases.size(); ++i) {
        for (const Chunk::Array& array : from.arrays()) {
            put(array.start + cases.list[i].row * array.width, array.width);
        }
        put(cases.weights.empty() ? &one : &cases.weights[i], sizeof(Amount));
        if (has_sums(from)) {
            put(&cases.sums[i], sizeof(Amount));
        }
    }
}

Cases unload_rows(const Bytes& rows, Chunk& into) {
    const std::size_t count = rows.size() / carried_row_bytes(into);
    const std::size_t first = into.rows();
    require_sound(count <= into.room());
    into.resize(first + count);
    Cases cases{Buffer<Case>(count), Buffer<Amount>(count),
                Buffer<Amount>(has_sums(into) ? count : 0)};
    const char* in = rows.data();
    const auto take = [&](void* bytes, std::size_t size) {
        std::memcpy(bytes, std::exchange(in, in + size), size);
    };
    for (std::size_t i = 0; i < count; ++i) {
        const auto row = static_cast<Row>(first + i);
        for (const Chunk::Array& array : into.arrays()) {
            take(array.start + row * array.width, array.width);
        }
        take(&cases.weights[i], sizeof(Amount));
        if (has_sums(into)) {
            take(&cases.sums[i], sizeof(Amount));
        }
        cases.list[i] = {row, has_sums(into) ? 0U : into.data().labels[row]};
    }
    if (std::ranges::count(cases.weights, into.data().schema.weights.one()) ==
        std::ssize(cases.weights)) {
        free_storage(cases.weights);
    }
    return cases;
}

} // namespace dt
