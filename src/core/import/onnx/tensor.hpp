// The numbers or strings of a constant or an attribute.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/base/memory.hpp"
#include "core/foreign/onnx_schema.hpp"

namespace dt::onnx::reading {

struct Tensor {
    ElementType type = ElementType::Undefined;
    Buffer<double> dims; // An attribute's list has none.
    Buffer<double> numbers;
    Buffer<std::string_view> strings;

    [[nodiscard]] std::size_t size() const { return numbers.size() + strings.size(); }
};

Tensor read_tensor(std::string_view bytes);
Tensor read_attribute(std::string_view bytes);

// Throws unless tensors of this type are read.
ElementType element_type(double code);

constexpr bool has_fractions(ElementType type) {
    return type == ElementType::Float || type == ElementType::Double;
}

// Throws unless the number is a position among `count` things.
std::uint32_t position(double number, std::size_t count, std::string_view things);

} // namespace dt::onnx::reading
