// Makes plain trees of an ensemble's nodes, which may share their children.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/import/onnx/ensemble.hpp"
#include "core/import/onnx/splits.hpp"

namespace dt::onnx::reading {

struct UnfoldedTree {
    struct Leaf {
        NodeId id;
        std::span<const LeafWeight> weights;
    };
    ForeignTree tree; // Its leaves are still empty.
    Buffer<Leaf> leaves;
};

class Unfolding {
public:
    // `inputs` are a row of the ensemble's input. All arguments must outlive it.
    Unfolding(const Ensemble& ensemble, std::span<const TermId> inputs, Splits& splits,
              Budget& budget)
        : ensemble_(ensemble), inputs_(inputs), splits_(splits), budget_(budget) {}

    UnfoldedTree tree_at(std::uint32_t root);

    // Counts nodes that the caller adds against the same limits.
    void count_nodes(std::size_t count);

private:
    EnsembleNode join_equalities(EnsembleNode split, Buffer<double>& members);

    const Ensemble& ensemble_;
    std::span<const TermId> inputs_;
    Splits& splits_;
    Budget& budget_;
    std::size_t nodes_ = 0;
};

} // namespace dt::onnx::reading
