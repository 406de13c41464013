#include "core/import/onnx/ensemble.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "core/base/limits.hpp"
#include "core/foreign/refusals.hpp"

namespace dt::onnx::reading {
namespace {

// TreeEnsemble gives a word as its place in the list.
std::string_view choice_of(const Operator& op, std::string_view attribute,
                           std::span<const std::string_view> words, std::size_t fallback) {
    return op.type == "TreeEnsemble"
               ? words[position(op.number(attribute, fallback), words.size(), "choices")]
               : op.word(attribute, words[fallback]);
}

Transform transform_of(const Operator& op) {
    constexpr std::array<std::string_view, 5> words{"NONE", "SOFTMAX", "LOGISTIC", "SOFTMAX_ZERO",
                                                    "PROBIT"};
    const std::string_view word = choice_of(op, "post_transform", words, 0);
    if (word != "NONE" && word != "SOFTMAX" && word != "LOGISTIC") {
        refuse_unsupported(concat("trees with the post_transform ", in_quotes(word)),
                           "NONE, LOGISTIC and SOFTMAX are read.");
    }
    return word == "NONE"      ? Transform::None
           : word == "SOFTMAX" ? Transform::Softmax
                               : Transform::Sigmoid;
}

// Of one tree, the least and the greatest are the sum.
bool averages_trees(const Operator& op, std::size_t trees) {
    constexpr std::array<std::string_view, 4> words{"AVERAGE", "SUM", "MIN", "MAX"};
    const std::string_view word = choice_of(op, "aggregate_function", words, 1);
    if (word != "AVERAGE" && word != "SUM" && (trees > 1 || (word != "MIN" && word != "MAX"))) {
        refuse_unsupported(concat("trees with the aggregate_function ", in_quotes(word)),
                           "SUM and AVERAGE are read.");
    }
    return word == "AVERAGE";
}

// The specification is silent on two classes, so this follows ONNX Runtime. It takes weights for
// the first class alone as the score of the second, and as a probability if none is negative.
// Boosting may have no negative weight by chance, and the runtime is then wrong. Its score is known
// for a margin by the logistic function, or in skl2onnx's files by a base value.
void read_two_classes(Ensemble& ensemble, std::string_view producer) {
    const auto is_for_second = [](LeafWeight weight) { return weight.target == 1; };
    if (std::ranges::none_of(ensemble.weights, is_for_second) && ensemble.base.size() <= 1) {
        const bool is_margin = ensemble.transform == Transform::Sigmoid ||
                               (producer == "skl2onnx" && !ensemble.base.empty());
        const bool is_share =
            !is_margin && std::ranges::none_of(ensemble.weights,
                                               [](LeafWeight weight) { return weight.value < 0; });
        ensemble.targets = 1;
        ensemble.pairing = is_share ? Ensemble::Pairing::Complement : Ensemble::Pairing::Opposite;
        if (ensemble.transform == Transform::Softmax) {
            ensemble.transform = Transform::None;
        }
        return;
    }
    const auto lacks_second = [&](const EnsembleNode& node) {
        return node.comparison == Comparison::Leaf &&
               std::ranges::none_of(ensemble.weights_of(node), is_for_second);
    };
    if (!ensemble.base.empty() || std::ranges::any_of(ensemble.nodes, lacks_second)) {
        refuse_unsupported("a classifier of two classes whose outputs ONNX leaves undefined",
                           "Give weights and at most one base value to the first class alone, or "
                           "weights to both classes in every leaf and no base values.");
    }
}

} // namespace

Labels class_labels(const Tensor& tensor) {
    check_count(tensor.size(), limits::classes, "classes");
    Labels labels{tensor.type == ElementType::String ? Type::Text
                  : has_fractions(tensor.type)       ? Type::Double
                                                     : Type::Integer,
                  {tensor.strings.begin(), tensor.strings.end()}};
    for (const double number : tensor.numbers) {
        if (!(std::abs(number) < 0x1p63)) {
            refuse_damaged("a class is named ", number);
        }
        labels.names.push_back(labels.type == Type::Double
                                   ? number_text(number + 0.0)
                                   : std::to_string(static_cast<std::int64_t>(number)));
    }
    return labels;
}

Ensemble read_ensemble(const Operator& op, std::size_t width, std::string_view producer) {
    Ensemble ensemble;
    const bool classifies = op.type == "TreeEnsembleClassifier";
    if (classifies) {
        ensemble.classes = class_labels(op.any_of({"classlabels_strings", "classlabels_int64s"}));
        ensemble.targets = ensemble.classes.names.size();
        if (ensemble.targets < 2) {
            refuse_unsupported("a classifier of fewer than two classes",
                               "Train it on rows of several classes.");
        }
    } else {
        ensemble.targets =
            1 + position(op.number("n_targets", 1) - 1, limits::classes, "possible targets");
    }
    if (op.type == "TreeEnsemble") {
        read_nodes_by_place(op, width, ensemble);
    } else {
        read_nodes_by_id(op, classifies ? "class" : "target", width, ensemble);
        ensemble.base = op.numbers("base_values");
    }
    if (ensemble.roots.empty()) {
        op.refuse_malformed("has no trees");
    }
    ensemble.averages = averages_trees(op, ensemble.roots.size());
    ensemble.transform = transform_of(op);
    if (ensemble.targets == 1 && ensemble.transform != Transform::None) {
        refuse_unsupported("a post_transform of one target, which ONNX Runtime ignores,",
                           "Put the operator Sigmoid after the trees instead.");
    }
    if (classifies && ensemble.targets == 2) {
        read_two_classes(ensemble, producer);
    }
    if (!ensemble.base.empty() && ensemble.base.size() != ensemble.targets) {
        op.refuse_malformed("has the wrong number of base_values");
    }
    return ensemble;
}

} // namespace dt::onnx::reading
