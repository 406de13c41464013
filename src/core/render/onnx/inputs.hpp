// The graph's inputs: one for each column, and one that says where it is NULL.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/model.hpp"
#include "core/render/onnx/graph.hpp"

namespace dt::onnx::writer {

struct ColumnInput {
    Name values;
    Name is_null; // It is empty for floating values, where NaN says so, and under `not_null`.
};

struct Inputs {
    std::vector<Port> ports;                         // There is one at least.
    std::map<std::string_view, ColumnInput> columns; // by the names of the model's features
    std::string description;                         // This JSON goes in the metadata.
};

// `options` are those of export_onnx. No name may have been taken in the graph yet.
Inputs declare_inputs(Graph& graph, const Model& model, std::string_view options);

// Returns what the input holds for a key of a type that is neither textual nor floating.
std::int64_t input_integer(const Feature& feature, Key key);

} // namespace dt::onnx::writer
