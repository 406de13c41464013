// Histograms of gradients from a table in memory, for one boosted tree after another.
//
// Boosting grows hundreds of small trees over all the rows, so nothing is copied or allocated for a
// node: it is a range of one list of rows, which a split rearranges in place.
#pragma once

#include <memory>

#include "core/grow/histogram_source.hpp"
#include "core/objective/margins.hpp"

namespace dt {

// Each one-byte feature's codes are copied into a column, which partitioning reads faster.
using ByteColumns = std::vector<Buffer<std::uint8_t>>;
ByteColumns byte_columns(const Dataset& data, Workers& workers);

class GradientSource : public HistogramSource {
public:
    // Starts a tree of these rows, which must ascend.
    virtual void reset(std::span<const Row> rows, const Margins& margins, std::size_t margin,
                       const Newton& units, Workers& workers) = 0;

    // Replaces the rows of the tree that has just grown by these.
    virtual void send_down(std::span<const Row> rows, const GrownTree& tree) = 0;

    // A leaf's rows keep their order.
    [[nodiscard]] virtual std::span<const Row> rows_at(NodeId node) const = 0;
};

// The arguments must outlive it.
std::unique_ptr<GradientSource> make_gradient_source(const Dataset& data,
                                                     const ByteColumns& columns);

} // namespace dt
