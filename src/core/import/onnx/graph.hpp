// The inputs, constants, operators and outputs of an ONNX file. All of them point into its bytes.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>

#include "core/base/memory.hpp"
#include "core/import/onnx/tensor.hpp"

namespace dt::onnx::reading {

struct Operator {
    std::string_view type;
    std::int64_t opset = 0; // the version of its domain
    Buffer<std::string_view> inputs;
    Buffer<std::string_view> outputs;
    Buffer<std::pair<std::string_view, std::string_view>> attributes; // the name, and the message

    // Returns the first of these attributes that holds anything, or else an empty tensor.
    [[nodiscard]] Tensor any_of(std::initializer_list<std::string_view> names) const;
    [[nodiscard]] Buffer<double> numbers(std::string_view name) const;
    [[nodiscard]] double number(std::string_view name, double fallback) const;
    [[nodiscard]] std::string_view word(std::string_view name, std::string_view fallback) const;

    // The operator is one that is read, but not when it is used in this way.
    [[noreturn]] void refuse(std::string_view use) const;
    [[noreturn]] void refuse_malformed(std::string_view problem) const;
};

struct GraphInput {
    std::string_view name;
    std::string_view type; // a TypeProto
};

struct Graph {
    std::string_view producer;
    Buffer<GraphInput> inputs;
    Buffer<std::pair<std::string_view, std::string_view>> constants; // the name, and the message
    Buffer<Operator> operators; // in the order in which they run
    Buffer<std::string_view> outputs;
};

// It checks the versions too.
Graph read_graph(std::string_view file);

[[noreturn]] void refuse_operator(std::string_view name, std::string_view place);

} // namespace dt::onnx::reading
