#include "core/render/onnx/flow_loop.hpp"

#include <algorithm>

namespace dt::onnx::writer {
namespace {

// Three lists of one length say which share of which row stands at which step. So the work
// follows the steps that rows reach, and not the size of the flow.
struct Walkers {
    Name rows;
    Name steps;
    Name shares;
};

class LoopBody {
public:
    LoopBody(Graph& graph, const FeatureMatrix& matrix, const Flow& flow)
        : graph_(graph), flow_(flow), width_(matrix.width()),
          cells_(graph.op("Reshape", {matrix.name(), graph.axis(-1)})),
          kinds_(list_of<std::int64_t>(&Step::kind)), highs_(list_of<std::int64_t>(&Step::high)) {}

    // Adds the walkers that have arrived to their rows' sums.
    Name collect(const Walkers& all, const Name& table, const Name& sums) {
        const Walkers ended = of_kind(all, Step::Kind::End);
        const Name numbers = graph_.op("Gather", {table, field<std::int64_t>(ended, &Step::end)});
        const Name terms = graph_.op("Mul", {numbers, graph_.as_column(ended.shares)});
        return graph_.add_at(sums, graph_.as_column(ended.rows), terms, 0);
    }

    // Moves the others one step on. A fork passes as a test that holds, and starts a new walker.
    Walkers advance(const Walkers& all) {
        const Walkers moving = among(all, graph_.op("Not", {is_at(all, Step::Kind::End)}));
        const Walkers forking = of_kind(moving, Step::Kind::Fork);
        const Name next =
            graph_.op("Where", {goes_low(moving), field<std::int64_t>(moving, &Step::low),
                                graph_.op("Gather", {highs_, moving.steps})});
        const auto shares = [&](const Walkers& walkers, double Step::*side) {
            return graph_.op("Mul", {walkers.shares, field<double>(walkers, side)});
        };
        return {graph_.concatenate({moving.rows, forking.rows}, 0),
                graph_.concatenate({next, graph_.op("Gather", {highs_, forking.steps})}, 0),
                graph_.concatenate(
                    {shares(moving, &Step::low_share), shares(forking, &Step::high_share)}, 0)};
    }

private:
    template <class Item, class Member>
    Name list_of(Member member) {
        std::vector<Item> items(flow_.steps.size());
        std::ranges::transform(flow_.steps, items.begin(),
                               [&](const Step& step) { return static_cast<Item>(step.*member); });
        return graph_.list(items);
    }

    template <class Item, class Member>
    Name field(const Walkers& walkers, Member member) {
        return graph_.op("Gather", {list_of<Item>(member), walkers.steps});
    }

    Name is_at(const Walkers& walkers, Step::Kind kind) {
        return graph_.op("Equal", {graph_.op("Gather", {kinds_, walkers.steps}),
                                   graph_.integer(static_cast<std::int64_t>(kind))});
    }

    Walkers among(const Walkers& walkers, const Name& condition) {
        const auto keep = [&](const Name& items) {
            return graph_.op("Compress", {items, condition}, Attributes().integer("axis", 0));
        };
        return {keep(walkers.rows), keep(walkers.steps), keep(walkers.shares)};
    }

    Walkers of_kind(const Walkers& walkers, Step::Kind kind) {
        return among(walkers, is_at(walkers, kind));
    }

    Name goes_low(const Walkers& walkers) {
        const Name row_starts = graph_.op("Mul", {walkers.rows, graph_.integer(width_)});
        const Name places =
            graph_.op("Add", {row_starts, field<std::int64_t>(walkers, &Step::column)});
        const Name cells = graph_.op("Gather", {cells_, places});
        const Name is_low =
            graph_.op("LessOrEqual", {cells, field<double>(walkers, &Step::threshold)});
        const Name unknown_is_low =
            graph_.cast(field<std::int64_t>(walkers, &Step::unknown_is_low), ElementType::Bool);
        return graph_.op("Or",
                         {is_low, graph_.op("And", {graph_.op("IsNaN", {cells}), unknown_is_low})});
    }

    Graph& graph_;
    const Flow& flow_;
    std::int64_t width_;
    Name cells_;
    Name kinds_;
    Name highs_;
};

std::vector<Port> carried_ports(const Name& goes_on, const Walkers& walkers, const Name& sums,
                                std::int64_t width) {
    return {{goes_on, ElementType::Bool, {}},
            {walkers.rows, ElementType::Int64, {Port::any}},
            {walkers.steps, ElementType::Int64, {Port::any}},
            {walkers.shares, ElementType::Double, {Port::any}},
            {sums, ElementType::Double, {Port::any, width}}};
}

} // namespace

Name loop_through(Graph& graph, const FeatureMatrix& matrix, const Flow& flow, const Name& table,
                  std::int64_t width) {
    const auto has_any = [&](const Walkers& walkers) {
        return graph.op("Greater", {graph.op("Size", {walkers.rows}), graph.integer(0)});
    };
    const Name shape = graph.op("Shape", {matrix.name()}, Attributes().integer("end", 1));
    const Walkers first{
        graph.op("Range", {graph.integer(0), graph.op("Squeeze", {shape}), graph.integer(1)}),
        graph.op("Expand", {graph.integer(flow.start), shape}),
        graph.op("Expand", {graph.number(1), shape})};
    LoopBody body(graph, matrix, flow);

    graph.open_body();
    const Walkers before{graph.fresh_name(), graph.fresh_name(), graph.fresh_name()};
    const Name sums_before = graph.fresh_name();
    std::vector<Port> inputs = carried_ports(graph.fresh_name(), before, sums_before, width);
    inputs.insert(inputs.begin(), {graph.fresh_name(), ElementType::Int64, {}});
    const Name sums_after = body.collect(before, table, sums_before);
    const Walkers after = body.advance(before);
    const std::vector<Port> outputs = carried_ports(has_any(after), after, sums_after, width);
    const std::string message = graph.close_body(inputs, outputs);

    Name sums = graph.fresh_name();
    graph.add({"Loop",
               {"", has_any(first), first.rows, first.steps, first.shares,
                graph.filled(matrix.name(), width, 0)},
               {graph.fresh_name(), graph.fresh_name(), graph.fresh_name(), sums},
               Attributes().graph("body", message)});
    return sums;
}

} // namespace dt::onnx::writer
