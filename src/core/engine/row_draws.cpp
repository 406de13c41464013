#include "core/engine/row_draws.hpp"

namespace dt {
namespace {

// Identical rows are told apart by their number among themselves.
Buffer<std::uint64_t> keys_of_rows(const Dataset& data, std::uint64_t seed,
                                   const Workers& workers) {
    Buffer<std::uint64_t> keys(data.schema.rows);
    Buffer<HashedRow> hashed(keys.size());
    for (Row row = 0; row < keys.size(); ++row) {
        workers.checkpoint();
        hashed[row] = {weighted_hash(data, row, seed), row};
    }
    sort_by_hash(hashed, workers);
    for (std::size_t i = 0, copy = 0; i < hashed.size(); ++i) {
        copy = i > 0 && hashed[i].hash == hashed[i - 1].hash ? copy + 1 : 0;
        keys[hashed[i].row] = mix(hashed[i].hash, copy);
    }
    return keys;
}

} // namespace

RowDraws::RowDraws(const Dataset& data, std::uint64_t seed, const Workers& workers)
    : RowDraws(data,
               data.schema.has_groups() ? Buffer<std::uint64_t>()
                                        : keys_of_rows(data, seed, workers),
               seed, data.schema.has_blocks() ? std::make_shared<Blocks>(data) : nullptr) {}

RowDraws::RowDraws(const Dataset& part, Buffer<std::uint64_t> keys, std::uint64_t seed,
                   std::shared_ptr<const Blocks> blocks)
    : keys_(std::move(keys)), seed_(seed), blocks_(std::move(blocks)) {
    if (const std::optional<std::size_t> group = part.schema.feature_for(Feature::Use::Groups)) {
        keys_.resize(part.schema.rows);
        for (Row row = 0; row < keys_.size(); ++row) {
            keys_[row] = draw(seed, part.columns[*group][row]);
        }
    }
}

} // namespace dt
