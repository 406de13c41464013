// The random draws of an ensemble. A row's draws follow from its values, so they do not depend on
// the source's order or on the threads. The rows of a group draw alike.
#pragma once

#include "core/base/workers.hpp"
#include "core/data/blocks.hpp"
#include "core/data/row_hash.hpp"

namespace dt {

inline std::uint64_t weighted_hash(const Dataset& data, Row row, std::uint64_t seed) {
    return mix(row_hash(data, row, seed), data.weight(row));
}

class RowDraws {
public:
    RowDraws(const Dataset& data, std::uint64_t seed, const Workers& workers);
    RowDraws() = default;

    // These serve a part of a table. Where it has groups, the keys are not needed.
    RowDraws(const Dataset& part, Buffer<std::uint64_t> keys, std::uint64_t seed,
             std::shared_ptr<const Blocks> blocks);

    [[nodiscard]] std::uint64_t seed() const { return seed_; }
    [[nodiscard]] const Blocks* blocks() const {
        return blocks_.get();
    } // of the whole table, if any

    // Returns a uniform number in [0, 1), which is independent for each purpose.
    [[nodiscard]] double fraction(Row row, std::uint64_t purpose) const {
        return static_cast<double>(mix(keys_[row], purpose) >> 11) * 0x1p-53;
    }

private:
    Buffer<std::uint64_t> keys_;
    std::uint64_t seed_ = 0;
    std::shared_ptr<const Blocks> blocks_;
};

} // namespace dt
