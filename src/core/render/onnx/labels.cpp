#include "core/render/onnx/labels.hpp"

#include <cmath>

#include "core/model/link.hpp"

namespace dt::onnx::writer {
namespace {

// The first of equal scores wins.
Name best_of(Graph& graph, const Name& scores) {
    return graph.op("ArgMax", {scores}, Attributes().integer("axis", 1).integer("keepdims", 0));
}

template <class NumberOf>
Name list_by_class(Graph& graph, const Model& model, NumberOf number_for) {
    Doubles numbers;
    for (std::uint32_t label = 0; label < model.target.classes.size(); ++label) {
        numbers.push_back(number_for(label));
    }
    return graph.list(numbers);
}

Name choose_by_margin(Graph& graph, const Model& model, Name margins) {
    if (model.link == Link::Logistic) {
        margins = graph.concatenate({graph.filled(margins, 1, 0), margins}, 1);
    }
    const Name biases = list_by_class(
        graph, model, [&](std::uint32_t label) { return margin_bias(model.decision, label); });
    return best_of(graph, graph.op("Add", {margins, biases}));
}

Name with_savings(Graph& graph, const Decision& decision, const Name& scores,
                  const Name& probabilities) {
    Integers actual;
    Integers predicted;
    Doubles savings;
    for (const Decision::Cost& cost : decision.costs) {
        actual.push_back(cost.actual);
        predicted.push_back(cost.predicted);
        savings.push_back(decision.saving(cost));
    }
    const Name shares =
        graph.op("Gather", {probabilities, graph.list(actual)}, Attributes().integer("axis", 1));
    // ONNX Runtime drops a product with a lone constant that rounds to 1 in 32 bits.
    const Name factors = graph.op("Expand", {graph.list(savings), graph.op("Shape", {shares})});
    const Name terms = graph.op("Mul", {shares, factors});
    return graph.add_at(scores, graph.list(predicted), terms, 1);
}

Name choose_by_probability(Graph& graph, const Model& model, const Name& probabilities) {
    const Decision& decision = model.decision;
    const double handicap = decision.handicap();
    const Name worths =
        list_by_class(graph, model, [&](std::uint32_t label) { return decision.worth(label); });
    const Name handicaps = list_by_class(graph, model, [&](std::uint32_t label) {
        return decision.cutoff && decision.cutoff->label == label ? HUGE_VAL : label * handicap;
    });
    Name scores = graph.op("Sub", {graph.op("Mul", {probabilities, worths}), handicaps});
    if (!decision.costs.empty()) {
        scores = with_savings(graph, decision, scores, probabilities);
    }
    Name best = best_of(graph, scores);
    if (!decision.cutoff) {
        return best;
    }
    // A stored node's shares may miss 1 by more than the margin that the cutoff allows.
    const Name total = graph.op("ReduceSum", {probabilities, graph.axis(1)});
    const Name shares =
        graph.column_at(graph.op("Div", {probabilities, total}), decision.cutoff->label);
    const Name reaches =
        graph.op("GreaterOrEqual", {shares, graph.number(decision.cutoff->least())});
    return graph.op("Where", {reaches, graph.integer(decision.cutoff->label), best});
}

} // namespace

Name labels_of(Graph& graph, const Model& model, const Estimates& estimates) {
    const Name positions = !estimates.labels.empty() ? estimates.labels
                           : model.chooses_by_margin()
                               ? choose_by_margin(graph, model, estimates.margins)
                               : choose_by_probability(graph, model, estimates.numbers);
    return graph.op("Gather", {graph.list(model.target.classes), positions});
}

} // namespace dt::onnx::writer
