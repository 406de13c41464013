// Tables of gradients from a table in memory, for one boosted tree after another.
//
// Boosting grows hundreds of small trees over all the rows, so nothing is copied or allocated for a
// node: it is a stretch of one list of rows, which a division rearranges in place.
#pragma once

#include <memory>

#include "core/learn/ensemble/margins.hpp"
#include "core/learn/table_source.hpp"

namespace dt {

// Each one-byte feature's codes side by side, which dividing reads faster than a row's.
using ByteColumns = std::vector<Buffer<std::uint8_t>>;
ByteColumns byte_columns(const Dataset& data, Workers& workers);

class GradientSource : public TableSource {
public:
    // Starts a tree of these rows, which must ascend, and gives the policy its units.
    virtual void reset(std::span<const Row> rows, const Margins& margins, std::size_t margin,
                       Policy& policy, Workers& workers) = 0;

    // Those of a leaf ascend.
    [[nodiscard]] virtual std::span<const Row> rows_at(NodeId node) const = 0;
};

// The arguments must outlive it.
std::unique_ptr<GradientSource> make_gradient_source(const Dataset& data,
                                                     const ByteColumns& columns);

} // namespace dt
