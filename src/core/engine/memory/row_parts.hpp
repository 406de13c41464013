// The rows of each node of a boosted tree.
//
// Boosting grows hundreds of small trees over all the rows, so nothing is copied or allocated for a
// node. The list of rows is cut into fixed parts, which threads work on independently. A node is a
// range of each part, and a split rearranges those ranges in place.
#pragma once

#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"
#include "core/grow/grown_tree.hpp"

namespace dt {

// Each one-byte feature's codes are copied into a column, which partitioning reads faster.
using ByteColumns = std::vector<Buffer<std::uint8_t>>;
ByteColumns byte_columns(const Dataset& data, Workers& workers);

class RowParts {
public:
    // The arguments must outlive it.
    RowParts(const Dataset& data, const ByteColumns& columns, std::size_t most_leaves);

    // Puts these rows at node 0, and none at any other.
    void reset(std::span<const Row> rows, Workers& workers);

    // Unknown values take the `fallback` if the split has no branch for them.
    void split(NodeId node, const Split& split, BranchId fallback, NodeId first_child,
               Workers& workers);

    // The branch of each code, the unknown's included, in the latest split.
    [[nodiscard]] std::span<const std::uint8_t> branches() const { return branches_; }

    [[nodiscard]] std::size_t size(NodeId node) const { return sizes_[node]; }
    [[nodiscard]] std::size_t parts() const { return parts_; }
    [[nodiscard]] std::span<const Row> rows(NodeId node, std::size_t part) const {
        const auto [first, end] = ranges_[node * parts_ + part];
        return {rows_.data() + first, rows_.data() + end};
    }

    // Whether the node has enough rows, in enough parts, to keep several threads busy.
    [[nodiscard]] bool is_large(NodeId node) const { return parts_ > 1 && sizes_[node] >= 4096; }

    // Calls visit(part, worker) for each part, on all threads if the node is large.
    template <class Visit>
    void for_each_part(NodeId node, Workers& workers, Visit visit) const {
        if (is_large(node)) {
            workers.run(parts_, visit);
            return;
        }
        workers.checkpoint();
        for (std::size_t part = 0; part < parts_; ++part) {
            visit(part, 0);
        }
    }

private:
    struct Range {
        Row first;
        Row end;
    };

    void set_branches(const Split& split, BranchId fallback);

    const Dataset& data_;
    const ByteColumns& columns_;
    std::size_t part_rows_;
    std::size_t parts_ = 0;
    Buffer<Row> rows_;
    Buffer<Range> ranges_; // for each node, then each part
    Buffer<std::size_t> sizes_;
    Buffer<std::uint8_t> branches_;
    std::vector<Buffer<Row>> spares_; // for each worker
};

} // namespace dt
