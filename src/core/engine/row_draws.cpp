#include "core/engine/row_draws.hpp"

namespace dt {

// Identical rows are told apart by their number among themselves.
RowDraws::RowDraws(const Dataset& data, std::uint64_t seed, const Workers& workers)
    : keys_(data.schema.rows) {
    Buffer<HashedRow> hashed(keys_.size());
    for (Row row = 0; row < keys_.size(); ++row) {
        workers.checkpoint();
        hashed[row] = {weighted_hash(data, row, seed), row};
    }
    sort_by_hash(hashed, workers);
    for (std::size_t i = 0, copy = 0; i < hashed.size(); ++i) {
        copy = i > 0 && hashed[i].hash == hashed[i - 1].hash ? copy + 1 : 0;
        keys_[hashed[i].row] = mix(hashed[i].hash, copy);
    }
}

} // namespace dt
