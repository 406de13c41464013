#include "core/render/onnx/flow_sum.hpp"

#include <algorithm>

#include "core/render/onnx/flow_loop.hpp"

namespace dt::onnx::writer {

Name table_of_ends(Graph& graph, std::span<const Outcome* const> ends, std::size_t classes) {
    const std::size_t width = std::max<std::size_t>(classes, 1);
    check_file_size(ends.size() * width * sizeof(double));
    Doubles cells(ends.size() * width);
    for (std::size_t i = 0; i < ends.size(); ++i) {
        if (classes == 0) {
            cells[i] = ends[i]->value;
            continue;
        }
        ends[i]->for_each_probability([&](std::uint32_t label, double probability) {
            cells[i * width + label] = probability;
        });
    }
    return graph.constant(tensor_of(cells, {std::ssize(ends), static_cast<std::int64_t>(width)}));
}

FlowSum::FlowSum(Graph& graph, const FeatureMatrix& matrix, Terms terms)
    : graph_(graph), matrix_(matrix), terms_(terms),
      width_(std::max<std::int64_t>(static_cast<std::int64_t>(terms.classes), 1)),
      sums_(graph.filled(matrix.name(), width_, terms.start)) {}

void FlowSum::add(const Flow& flow) {
    // A runtime holds a block's terms for all rows at once, and a float must hold an end's number.
    constexpr std::size_t most_terms = 128;
    constexpr std::size_t most_nodes = 1'000'000;
    if (!block_.add(flow)) {
        write_block();
        const Name table = table_of_ends(graph_, flow.ends, terms_.classes);
        accumulate(graph_.as_column(loop_through(graph_, matrix_, flow, table, width_)));
    } else if (block_.flows() * width_ >= most_terms || block_.nodes() >= most_nodes) {
        write_block();
    }
}

Name FlowSum::finish() {
    write_block();
    return sums_;
}

void FlowSum::write_block() {
    if (block_.flows() > 0) {
        accumulate(graph_.op("Gather", {table_of_ends(graph_, block_.ends(), terms_.classes),
                                        block_.write(graph_, matrix_)}));
        block_ = {};
    }
}

// The terms have an axis for the rows, one for the flows and one for the columns.
void FlowSum::accumulate(const Name& terms) {
    if (!terms_.single_precision) {
        const Name sums =
            graph_.op("ReduceSum", {terms, graph_.axis(1)}, Attributes().integer("keepdims", 0));
        sums_ = graph_.op("Add", {sums_, sums});
        return;
    }
    // CumSum is the one sum whose order is defined.
    const Name all = graph_.concatenate({graph_.as_column(sums_), terms}, 1);
    const Name running =
        graph_.op("CumSum", {graph_.cast(all, ElementType::Float), graph_.integer(1)});
    sums_ = graph_.cast(graph_.column_at(running, -1), ElementType::Double);
}

} // namespace dt::onnx::writer
