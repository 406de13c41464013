#include "core/import/onnx/evaluation.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/foreign/refusals.hpp"

namespace dt::onnx::reading {
namespace {

Operand run_constant(const Call& call) {
    return constant_operand(call.op.any_of({"value", "value_float", "value_int", "value_string",
                                            "value_floats", "value_ints", "value_strings"}),
                            call.terms);
}

struct Preparation {
    std::string_view type;
    Operand (*run)(const Call&);
};
constexpr std::array preparations{Preparation{"Add", run_arithmetic},
                                  Preparation{"ArrayFeatureExtractor", run_array_feature_extractor},
                                  Preparation{"Cast", run_cast},
                                  Preparation{"CastLike", run_cast},
                                  Preparation{"Clip", run_clip},
                                  Preparation{"Concat", run_concat},
                                  Preparation{"Constant", run_constant},
                                  Preparation{"Div", run_arithmetic},
                                  Preparation{"FeatureVectorizer", run_feature_vectorizer},
                                  Preparation{"Flatten", run_flatten},
                                  Preparation{"Gather", run_gather},
                                  Preparation{"Identity", run_identity},
                                  Preparation{"Imputer", run_imputer},
                                  Preparation{"LabelEncoder", run_label_encoder},
                                  Preparation{"Mul", run_arithmetic},
                                  Preparation{"OneHotEncoder", run_one_hot_encoder},
                                  Preparation{"Reshape", run_reshape},
                                  Preparation{"Scaler", run_scaler},
                                  Preparation{"Sub", run_arithmetic},
                                  Preparation{"Where", run_where}};

bool is_ensemble(const Operator& op) {
    return op.type == "TreeEnsemble" || op.type == "TreeEnsembleClassifier" ||
           op.type == "TreeEnsembleRegressor";
}

// This is the first thing to tell of a file, whatever else it holds.
void check_one_ensemble(const Graph& graph) {
    const auto count = std::ranges::count_if(graph.operators, is_ensemble);
    if (count > 1) {
        refuse_unsupported(
            concat("an ONNX model with ", count, " tree operators"),
            "Convert one tree, forest or gradient boosting, without decision_path or "
            "decision_leaf. AdaBoost, bagging, IsolationForest and other combinations of models "
            "are not read.");
    }
    if (count == 1) {
        return;
    }
    const auto model = std::ranges::find_if(graph.operators, [](const Operator& op) {
        return op.type.ends_with("Classifier") || op.type.ends_with("Regressor") ||
               op.type == "MatMul";
    });
    refuse_unsupported(
        model == graph.operators.end()
            ? "an ONNX model without trees"
            : concat("an ONNX model with the operator ", in_quotes(model->type), " and no trees"),
        "Train a decision tree, a forest or gradient boosting.");
}

class GraphRun {
public:
    GraphRun(const Graph& graph, std::size_t width, Terms& terms)
        : terms_(terms), producer_(graph.producer) {
        for (const auto& [name, bytes] : graph.constants) {
            define(name, bytes);
        }
        // Old files list their constants among the inputs.
        Buffer<GraphInput> inputs = graph.inputs;
        std::erase_if(inputs,
                      [&](const GraphInput& input) { return values_.contains(input.name); });
        for (const GraphInput& input : inputs) {
            define(input.name, input_operand(input, inputs.size() == 1, width, terms));
        }
    }

    void run(const Operator& op) {
        std::vector<const Operand*> inputs;
        const Scores* scores = nullptr;
        std::size_t place = 0;
        for (const std::string_view name : op.inputs) {
            const Meaning* input = name.empty() ? nullptr : &value_of(name);
            if (const auto* found = std::get_if<Scores>(input)) {
                if (scores != nullptr) {
                    op.refuse("on two outputs of the trees");
                }
                scores = found;
                place = inputs.size();
            }
            inputs.push_back(std::get_if<Operand>(input));
        }
        if (op.outputs.empty()) {
            op.refuse_malformed("has no output");
        }
        const Call call{op, inputs, terms_};
        if (scores != nullptr) {
            define(op.outputs[0], run_after_trees(call, place, *scores, result_.ensemble));
        } else if (is_ensemble(op)) {
            run_trees(call);
        } else if (const auto* step = std::ranges::find(preparations, op.type, &Preparation::type);
                   step != preparations.end()) {
            define(op.outputs[0], step->run(call));
        } else {
            refuse_operator(op.type, "");
        }
    }

    EvaluatedGraph finish(const Graph& graph) {
        Buffer<Scores> outputs;
        for (const std::string_view name : graph.outputs) {
            const auto* scores = std::get_if<Scores>(&value_of(name));
            if (scores == nullptr) {
                refuse_unsupported(
                    concat("the ONNX output ", in_quotes(name), ", which is no prediction,"),
                    "Keep only the outputs that come from the trees.");
            }
            outputs.push_back(*scores);
        }
        result_.prediction = prediction_in(outputs);
        return std::move(result_);
    }

private:
    // A constant stays as its bytes until it is used.
    using Meaning = std::variant<std::string_view, Operand, Scores>;

    void define(std::string_view name, Meaning&& value) {
        terms_.charge(3 * sizeof(Meaning));
        if (!name.empty() && !values_.try_emplace(name, std::move(value)).second) {
            refuse_damaged("two of its tensors are named ", in_quotes(name));
        }
    }

    const Meaning& value_of(std::string_view name) {
        terms_.budget().spend(32);
        const auto found = values_.find(name);
        if (found == values_.end()) {
            refuse_damaged("it uses the tensor ", in_quotes(name), " before making it");
        }
        if (const auto* bytes = std::get_if<std::string_view>(&found->second)) {
            found->second = constant_operand(read_tensor(*bytes), terms_);
        }
        return found->second;
    }

    void run_trees(const Call& call) {
        const Operand& data = call.input(0);
        if (!data.has_rows || data.rank() != 2 || data.type == ElementType::String) {
            call.op.refuse("on anything but a matrix of numbers");
        }
        // ONNX Runtime compares an integer as a float.
        for (const TermId cell : data.cells) {
            result_.inputs.push_back(
                has_fractions(data.type)
                    ? cell
                    : terms_.compute(Term::Step::Convert, cell, 0, ElementType::Float));
        }
        result_.ensemble = read_ensemble(call.op, data.cells.size(), producer_);
        terms_.budget().earn_for_nodes(result_.ensemble.nodes.size());
        terms_.budget().earn_for_values(result_.ensemble.weights.size() +
                                        result_.ensemble.operands.size());
        Scores scores{.transform = result_.ensemble.transform};
        const Buffer<std::string_view>& outputs = call.op.outputs;
        if (result_.ensemble.classes.names.empty()) {
            define(outputs[0], scores);
            return;
        }
        scores.classes = std::make_shared<const Labels>(result_.ensemble.classes);
        define(outputs.size() > 1 ? outputs[1] : "", scores);
        scores.is_label = true;
        define(outputs[0], scores);
    }

    Terms& terms_;
    std::string_view producer_;
    std::map<std::string_view, Meaning> values_;
    EvaluatedGraph result_;
};

} // namespace

EvaluatedGraph evaluate_graph(const Graph& graph, std::size_t width, Terms& terms) {
    check_one_ensemble(graph);
    GraphRun run(graph, width, terms);
    for (const Operator& op : graph.operators) {
        run.run(op);
    }
    return run.finish(graph);
}

} // namespace dt::onnx::reading
