// One tree of an isolation forest.
#pragma once

#include "core/data/dataset.hpp"
#include "core/model/model.hpp"

namespace dt {

struct TreePlace {
    std::uint64_t seed; // of the forest
    std::uint64_t tree;
    std::uint64_t trees;
};

// The mean length of the path that isolates one of so many rows.
double usual_path_length(std::size_t rows);

// Appends a node, which `rows` of the sample reach after a path of this length.
NodeId add_isolation_node(Tree& tree, NodeId parent, Branch branch, std::size_t rows,
                          std::size_t length);

// Each node's value is the length of the paths that end there. The rows are reordered.
Tree grow_isolation_tree(const Dataset& data, std::span<Row> rows, TreePlace place);

} // namespace dt
