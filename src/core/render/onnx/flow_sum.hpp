// Adds up what the ends of many flows hold, a block of flows at a time.
#pragma once

#include <span>

#include "core/render/onnx/tree_operator.hpp"

namespace dt::onnx::writer {

class FlowSum {
public:
    struct Terms {
        std::size_t classes = 0; // With any, the terms are the ends' probabilities, else values.
        double start = 0;
        bool single_precision = false; // The terms are added one by one, in 32 bits.
    };

    FlowSum(Graph& graph, const FeatureMatrix& matrix, Terms terms);

    void add(const Flow& flow);

    // Returns a matrix of doubles, with a column for each class, or else one.
    Name finish();

private:
    void write_block();
    void accumulate(const Name& terms);

    Graph& graph_;
    const FeatureMatrix& matrix_;
    Terms terms_;
    std::int64_t width_;
    TreeOperator block_;
    Name sums_;
};

// Returns a matrix with a row for each end: its probabilities, or without classes its value.
Name table_of_ends(Graph& graph, std::span<const Outcome* const> ends, std::size_t classes);

} // namespace dt::onnx::writer
