#include "core/render/onnx/estimates.hpp"

#include "core/model/link.hpp"
#include "core/render/onnx/flow_sum.hpp"

namespace dt::onnx::writer {
namespace {

// A rule's class need not be its likeliest, so it is the rule's number that is looked for.
Estimates estimates_of_rules(Graph& graph, const Model& model, const FeatureMatrix& matrix) {
    Flow flow = flow_of_rules(matrix, model.rules);
    const Name table = table_of_ends(graph, flow.ends, model.target.classes.size());
    std::vector<Outcome> numbers(flow.ends.size());
    Integers labels;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        labels.push_back(model.rules[numbers.size() - 1 - i].label);
        numbers[i].value = static_cast<double>(i);
        flow.ends[i] = &numbers[i];
    }
    FlowSum sum(graph, matrix, {});
    sum.add(flow);
    const Name fired = graph.cast(graph.column_at(sum.finish(), 0), ElementType::Int64);
    return {.numbers = graph.op("Gather", {table, fired}),
            .labels = graph.op("Gather", {graph.list(labels), fired})};
}

// One tree is the mean of itself.
Name mean_of_trees(Graph& graph, const Model& model, const FeatureMatrix& matrix) {
    const bool blends = model.blends && !model.is_ensemble();
    FlowSum sum(graph, matrix, {.classes = model.target.classes.size()});
    for (const Tree& tree : model.trees) {
        sum.add(
            flow_of_tree(matrix, tree, blends ? Undirected::Blends : Undirected::FollowsHeaviest));
    }
    const Name mean =
        graph.op("Div", {sum.finish(), graph.number(static_cast<double>(model.trees.size()))});
    return model.is_regression() ? mean : graph.op("Min", {mean, graph.number(1)});
}

Name margins_of(Graph& graph, const Model& model, const FeatureMatrix& matrix) {
    std::vector<Name> margins;
    for (const double base : model.base) {
        FlowSum sum(graph, matrix,
                    {.start = base, .single_precision = model.has_single_precision()});
        for (std::size_t i = margins.size(); i < model.trees.size(); i += model.base.size()) {
            sum.add(flow_of_tree(matrix, model.trees[i], Undirected::FollowsHeaviest));
        }
        margins.push_back(sum.finish());
    }
    return graph.concatenate(margins, 1);
}

// ONNX's own Softmax and Sigmoid would not keep a probability from 0 as link.hpp does.
Name softmax_of(Graph& graph, const Name& margins) {
    const Name widest = graph.op("ReduceMax", {graph.op("Abs", {margins}), graph.axis(1)});
    const Name shift =
        graph.op("Where", {graph.op("Greater", {widest, graph.number(widest_margin)}),
                           graph.op("ReduceMax", {margins, graph.axis(1)}), graph.number(0)});
    const Name odds = bounded_exp(graph, graph.op("Sub", {margins, shift}), widest_margin);
    return graph.op("Div", {odds, graph.op("ReduceSum", {odds, graph.axis(1)})});
}

Name logistic_of(Graph& graph, const Name& margins) {
    const Name against = graph.concatenate({margins, graph.op("Neg", {margins})}, 1);
    const Name odds = bounded_exp(graph, against, widest_margin);
    return graph.op("Reciprocal", {graph.op("Add", {odds, graph.number(1)})});
}

} // namespace

Name bounded_exp(Graph& graph, const Name& exponents, double widest) {
    return graph.op("Exp",
                    {graph.op("Clip", {exponents, graph.number(-widest), graph.number(widest)})});
}

Estimates estimates_of(Graph& graph, const Model& model, const FeatureMatrix& matrix) {
    if (!model.rules.empty()) {
        return estimates_of_rules(graph, model, matrix);
    }
    if (!model.is_boosted()) {
        return {mean_of_trees(graph, model, matrix)};
    }
    const Name margins = margins_of(graph, model, matrix);
    return {model.link == Link::Softmax    ? softmax_of(graph, margins)
            : model.link == Link::Logistic ? logistic_of(graph, margins)
            : model.link == Link::Log      ? bounded_exp(graph, margins, widest_margin)
                                           : margins,
            margins};
}

} // namespace dt::onnx::writer
