#include "core/learn/ensemble/sampling.hpp"

#include "core/learn/rows/row_hash.hpp"

namespace dt {
namespace {

std::uint64_t weighted_hash(const Dataset& data, Row row, std::uint64_t seed) {
    return mix(row_hash(data, row, seed), data.weight(row));
}

} // namespace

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

// Each pass numbers the rows of as many hashes as memory holds.
SpooledDraws::SpooledDraws(Spool& spool, std::uint64_t rows, std::uint64_t seed)
    : keys_(spool.side_file(sizeof(std::uint64_t))) {
    struct Copies {
        std::uint64_t hash;
        std::uint64_t count; // 0 in a vacant slot
    };
    const std::uint64_t most_hashes = memory::available() / sizeof(Copies) / 3 + 1;
    const std::uint64_t passes = (rows + most_hashes - 1) / most_hashes;
    for (std::uint64_t pass = 0; pass < passes; ++pass) {
        Buffer<Copies> seen(2 * (rows / passes) + 1024, {0, 0});
        spool.for_each_in_order([&](const Spool::Part& part) {
            Buffer<std::uint64_t> keys =
                keys_.read_items<std::uint64_t>(part.first_row, part.data.schema.rows);
            for (Row row = 0; row < keys.size(); ++row) {
                const std::uint64_t hash = weighted_hash(part.data, row, seed);
                if (hash % passes == pass) {
                    std::size_t at = hash / passes % seen.size();
                    for (std::size_t tried = 0;
                         tried < seen.size() && seen[at].count > 0 && seen[at].hash != hash;
                         ++tried) {
                        at = (at + 1) % seen.size();
                    }
                    keys[row] = mix(hash, seen[at].count);
                    seen[at] = {hash, seen[at].count + 1};
                }
            }
            keys_.write(part.first_row, std::as_bytes(std::span(keys)));
        });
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
