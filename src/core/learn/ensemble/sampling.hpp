// The random draws of an ensemble. A row's follow from its values, so the source's order and the
// threads have no say in them.
#pragma once

#include <vector>

#include "core/base/random.hpp"
#include "core/base/workers.hpp"
#include "core/learn/passes/spool.hpp"

namespace dt {

class RowDraws {
public:
    RowDraws(const Dataset& data, std::uint64_t seed, const Workers& workers);
    explicit RowDraws(Buffer<std::uint64_t> keys) : keys_(std::move(keys)) {}

    // From 0 up to 1, and independent for each purpose.
    [[nodiscard]] double fraction(Row row, std::uint64_t purpose) const {
        return static_cast<double>(mix(keys_[row], purpose) >> 11) * 0x1p-53;
    }

private:
    Buffer<std::uint64_t> keys_;
};

// The same draws, for a spooled table.
class SpooledDraws {
public:
    SpooledDraws(Spool& spool, std::uint64_t rows, std::uint64_t seed);

    [[nodiscard]] RowDraws of(const Spool::Part& part) const {
        return RowDraws(keys_.read_items<std::uint64_t>(part.first_row, part.data.schema.rows));
    }

private:
    RowFile keys_;
};

// How many of `features` a share comes to: one at least.
std::size_t share_of_features(double fraction, std::size_t features);

// That many of them, ascending.
std::vector<std::uint32_t> draw_features(std::vector<std::uint32_t> features, std::size_t count,
                                         std::uint64_t seed);

} // namespace dt
