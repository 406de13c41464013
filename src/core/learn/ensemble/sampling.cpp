#include "core/learn/ensemble/sampling.hpp"

#include "core/learn/rows/row_hash.hpp"

namespace dt {

// Identical rows are told apart by their number among themselves.
RowDraws::RowDraws(const Dataset& data, std::uint64_t seed, const Workers& workers)
    : keys_(data.schema.rows) {
    Buffer<HashedRow> hashed(keys_.size());
    for (Row row = 0; row < keys_.size(); ++row) {
        workers.checkpoint();
        hashed[row] = {mix(row_hash(data, row, seed), data.weight(row)), row};
    }
    sort_by_hash(hashed, workers);
    for (std::size_t i = 0, copy = 0; i < hashed.size(); ++i) {
        copy = i > 0 && hashed[i].hash == hashed[i - 1].hash ? copy + 1 : 0;
        keys_[hashed[i].row] = mix(hashed[i].hash, copy);
    }
}

std::size_t share_of_features(double fraction, std::size_t features) {
    return std::max(1L, std::lround(fraction * static_cast<double>(features)));
}

std::vector<std::uint32_t> draw_features(std::vector<std::uint32_t> features, std::size_t count,
                                         std::uint64_t seed) {
    if (count < features.size()) {
        std::ranges::sort(features, {}, [&](std::uint32_t feature) { return mix(seed, feature); });
        features.resize(count);
        std::ranges::sort(features);
    }
    return features;
}

} // namespace dt
