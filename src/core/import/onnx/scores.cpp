#include "core/import/onnx/scores.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <tuple>
#include <utility>

#include "core/foreign/refusals.hpp"

namespace dt::onnx::reading {
namespace {

[[noreturn]] void refuse_after_trees(const Operator& op) {
    refuse_unsupported(
        concat("the ONNX operator ", in_quotes(op.type), ", as it is used after the trees,"),
        "Leave that step out of the file, and apply it to the prediction in SQL. AdaBoost, "
        "IsolationForest and CalibratedClassifierCV are not read.");
}

std::size_t width_of(const Ensemble& ensemble) {
    return ensemble.pairing == Ensemble::Pairing::None ? ensemble.targets : 2;
}

void check_axis_of_classes(const Operator& op, double fallback, const Ensemble& ensemble) {
    if (std::abs(op.number("axis", fallback)) != 1 || width_of(ensemble) < 2) {
        refuse_after_trees(op);
    }
}

std::shared_ptr<const Labels> shared_classes(const Call& call, Labels labels,
                                             const Ensemble& ensemble) {
    if (labels.names.size() != width_of(ensemble) || labels.names.size() < 2) {
        call.op.refuse_malformed("names the wrong number of classes");
    }
    // Any number of operators may copy the names, which no Buffer holds.
    for (const std::string& name : labels.names) {
        call.terms.charge(sizeof(std::string) + name.size());
    }
    return std::make_shared<const Labels>(std::move(labels));
}

// A positive factor leaves the greatest class as it was.
Scores after_arithmetic(const Call& call, std::size_t place, Scores scores,
                        const Ensemble& ensemble) {
    const Operator& op = call.op;
    const bool adds = op.type == "Add" || op.type == "Sub";
    if (place > (op.type == "Add" || op.type == "Mul" ? 1 : 0)) {
        refuse_after_trees(op);
    }
    const Buffer<double> constants = call.constants(1 - place);
    const double constant = constants.front();
    if (constants.size() == 1 && constant == (adds ? 0 : 1)) {
        return scores;
    }
    if (constants.size() == 1 && scores.transform == Transform::Exp && op.type == "Mul" &&
        constant > 0) {
        scores.offset += std::log(constant); // XGBoost's base score is written so.
        return scores;
    }
    if (constants.size() > 1 || scores.transform != Transform::None ||
        (width_of(ensemble) > 1 && (adds || !(constant > 0)))) {
        refuse_after_trees(op);
    }
    if (adds) {
        scores.offset += op.type == "Add" ? constant : -constant;
    } else {
        scores.scale *= op.type == "Mul" ? constant : 1 / constant;
        scores.offset *= op.type == "Mul" ? constant : 1 / constant;
    }
    return scores;
}

// Returns the names that this operator gives to the classes 0, 1, 2 and so on.
Tensor names_of_positions(const Call& call, std::size_t place, std::size_t count) {
    const Operator& op = call.op;
    Tensor names;
    if (op.type == "LabelEncoder") {
        const Buffer<double> keys = op.any_of({"keys_int64s", "keys_tensor"}).numbers;
        for (std::size_t i = 0; i < count; ++i) {
            if (keys.size() != count || keys[i] != static_cast<double>(i)) {
                refuse_after_trees(op);
            }
        }
        return op.any_of({"values_strings", "values_int64s", "values_floats", "values_tensor"});
    }
    if (place != 1 || call.input(0).has_rows || call.input(0).dims.size() != 1) {
        refuse_after_trees(op);
    }
    names.type = call.input(0).type;
    for (const TermId cell : call.input(0).cells) {
        const double value = call.terms[cell].constant;
        if (names.type == ElementType::String) {
            names.strings.push_back(call.terms.string_of_number(value));
        } else {
            names.numbers.push_back(value);
        }
    }
    return names;
}

Scores after_label(const Call& call, std::size_t place, Scores label, const Ensemble& ensemble) {
    const Operator& op = call.op;
    if (op.type == "Cast" &&
        element_type(op.number("to", 0)) ==
            (label.classes->type == Type::Text ? ElementType::String : ElementType::Int64) &&
        label.classes->type != Type::Double) {
        return label;
    }
    const std::size_t count = width_of(ensemble);
    call.terms.budget().spend(count * 32);
    if ((op.type != "LabelEncoder" && op.type != "Gather" && op.type != "ArrayFeatureExtractor") ||
        *label.classes != numbered_classes(count)) {
        refuse_after_trees(op);
    }
    label.classes =
        shared_classes(call, class_labels(names_of_positions(call, place, count)), ensemble);
    return label;
}

// A row's scores must stay together, so that a later axis still runs over the classes.
bool keeps_rows(const Call& call, const Scores& scores, const Ensemble& ensemble) {
    if (scores.is_label || width_of(ensemble) == 1) {
        return true;
    }
    const Buffer<double> shape = call.constants(1);
    return shape.size() == 2 && shape[1] == static_cast<double>(width_of(ensemble));
}

} // namespace

Scores run_after_trees(const Call& call, std::size_t place, Scores scores,
                       const Ensemble& ensemble) {
    const Operator& op = call.op;
    if (op.type == "Identity" ||
        (op.type == "Reshape" && place == 0 && keeps_rows(call, scores, ensemble))) {
        return scores;
    }
    if (scores.is_label) {
        return after_label(call, place, std::move(scores), ensemble);
    }
    if (op.type == "Add" || op.type == "Sub" || op.type == "Mul" || op.type == "Div") {
        return after_arithmetic(call, place, std::move(scores), ensemble);
    }
    if (op.type == "ZipMap") {
        scores.classes = shared_classes(
            call, class_labels(op.any_of({"classlabels_strings", "classlabels_int64s"})), ensemble);
    } else if (op.type == "ArgMax") {
        check_axis_of_classes(op, 0, ensemble);
        scores.is_label = true;
        scores.classes = shared_classes(call, numbered_classes(width_of(ensemble)), ensemble);
    } else if (op.type == "Softmax" && scores.transform == Transform::None) {
        check_axis_of_classes(op, 1, ensemble);
        scores.transform = Transform::Softmax;
    } else if ((op.type == "Exp" || op.type == "Sigmoid") && scores.transform == Transform::None) {
        scores.transform = op.type == "Exp" ? Transform::Exp : Transform::Sigmoid;
    } else if (op.type != "Cast" || !has_fractions(element_type(op.number("to", 0)))) {
        refuse_after_trees(op);
    }
    return scores;
}

// The probabilities count, and a label only names their classes.
Scores prediction_in(std::span<const Scores> outputs) {
    const auto numbers = std::ranges::find(outputs, false, &Scores::is_label);
    Scores prediction = numbers == outputs.end() ? outputs.front() : *numbers;
    for (const Scores& output : outputs) {
        if (output.is_label) {
            prediction.classes = output.classes;
        } else if (std::tie(output.scale, output.offset, output.transform) !=
                   std::tie(prediction.scale, prediction.offset, prediction.transform)) {
            refuse_unsupported("an ONNX model with several different outputs",
                               "Keep only its prediction, or its label and probabilities.");
        }
    }
    return prediction;
}

} // namespace dt::onnx::reading
