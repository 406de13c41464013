// One form for TreeEnsembleRegressor, TreeEnsembleClassifier and TreeEnsemble.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/foreign/foreign_model.hpp"
#include "core/import/onnx/graph.hpp"

namespace dt::onnx::reading {

// The first four are in the order of ONNX's numbers for them.
enum class Comparison : std::uint8_t { AtMost, Below, AtLeast, Above, Among, Leaf };

struct EnsembleNode {
    Comparison comparison = Comparison::Leaf;
    bool missing_is_true = false;
    std::uint32_t feature = 0;
    std::uint32_t if_true = 0;
    std::uint32_t if_false = 0;
    // These are places in `operands`, or for a leaf in `weights`.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

struct LeafWeight {
    std::uint32_t target;
    double value;
};

// What is done to the sums of the leaves. ONNX's other transforms are refused.
enum class Transform : std::uint8_t { None, Exp, Sigmoid, Softmax };

struct Ensemble {
    // ONNX Runtime makes two outputs of one sum s: 1 - s and s, or -s and s.
    enum class Pairing : std::uint8_t { None, Complement, Opposite };

    Buffer<EnsembleNode> nodes; // Several may have the same child.
    Buffer<std::uint32_t> roots;
    Buffer<double> operands; // A comparison has its threshold here, and `Among` its members.
    Buffer<LeafWeight> weights;

    std::size_t targets = 1;
    Buffer<double> base; // for each target, or empty
    bool averages = false;
    bool is_numbered_in_order = false; // Each tree lists its nodes by ascending ids.
    Transform transform = Transform::None;
    Pairing pairing = Pairing::None;
    Labels classes;

    [[nodiscard]] std::span<const double> operands_of(const EnsembleNode& split) const {
        return std::span(operands).subspan(split.first, split.count);
    }
    [[nodiscard]] std::span<const LeafWeight> weights_of(const EnsembleNode& leaf) const {
        return std::span(weights).subspan(leaf.first, leaf.count);
    }
};

// `width` is the number of values in a row of the operator's input.
Ensemble read_ensemble(const Operator& op, std::size_t width, std::string_view producer);

// These read the nodes and leaves: of the older operators by their ids, and of TreeEnsemble by
// their places. `ensemble.targets` must be set.
void read_nodes_by_id(const Operator& op, std::string_view leaf_prefix, std::size_t width,
                      Ensemble& ensemble);
void read_nodes_by_place(const Operator& op, std::size_t width, Ensemble& ensemble);

Labels class_labels(const Tensor& tensor);

} // namespace dt::onnx::reading
