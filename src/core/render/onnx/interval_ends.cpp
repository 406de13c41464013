#include "core/render/onnx/interval_ends.hpp"

#include <cmath>

#include "core/render/onnx/estimates.hpp"
#include "core/render/onnx/flow_sum.hpp"
#include "core/render/onnx/search.hpp"

namespace dt::onnx::writer {
namespace {

// The stretches beyond the outer knots are infinitely long, so no way is made along them.
Name interpolated_spreads(Graph& graph, const Interval& interval, const Name& values) {
    const Doubles& knots = interval.knots;
    Doubles starts{0};
    Doubles lengths{HUGE_VAL};
    Doubles first{interval.spreads.front()};
    Doubles last = interval.spreads;
    for (std::size_t i = 0; i < knots.size(); ++i) {
        starts.push_back(knots[i]);
        lengths.push_back(i + 1 < knots.size() ? knots[i + 1] - knots[i] : HUGE_VAL);
        first.push_back(interval.spreads[i]);
    }
    last.push_back(interval.spreads.back());
    const Name stretch = count_items(graph, knots, "LessOrEqual", values);
    const auto at = [&](const Doubles& list) {
        return graph.op("Gather", {graph.list(list), stretch});
    };
    const Name way = graph.op("Div", {graph.op("Sub", {values, at(starts)}), at(lengths)});
    const Name way_left = graph.op("Sub", {graph.number(1), way});
    return graph.op("Add",
                    {graph.op("Mul", {at(first), way_left}), graph.op("Mul", {at(last), way})});
}

} // namespace

IntervalEnds interval_ends_of(Graph& graph, const Model& model, const FeatureMatrix& matrix,
                              const Name& values) {
    constexpr double widest_exponent = 30;
    const Interval& interval = *model.interval;
    FlowSum exponents(graph, matrix, {});
    for (const Tree& tree : interval.trees) {
        exponents.add(flow_of_tree(matrix, tree,
                                   model.blends ? Undirected::Ends : Undirected::FollowsHeaviest));
    }
    const Name factors =
        bounded_exp(graph, graph.column_at(exponents.finish(), 0), widest_exponent);
    const Name spreads = graph.op("Mul", {interpolated_spreads(graph, interval, values), factors});
    const Name offsets = graph.op(
        "Mul", {graph.as_column(spreads), graph.list(Doubles{interval.low, interval.high})});
    IntervalEnds ends{graph.op("Add", {values, graph.column_at(offsets, 0)}),
                      graph.op("Add", {values, graph.column_at(offsets, 1)})};
    if (interval.is_nonnegative) {
        ends.low = graph.op("Max", {ends.low, graph.op("Min", {values, graph.number(0)})});
    }
    return ends;
}

} // namespace dt::onnx::writer
