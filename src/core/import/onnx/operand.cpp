#include "core/import/onnx/operand.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "core/base/limits.hpp"
#include "core/foreign/foreign_model.hpp"
#include "core/import/onnx/message.hpp"

namespace dt::onnx::reading {
namespace {

constexpr std::size_t most_axes = 8;
constexpr std::size_t most_cells = 1'000'000;

// A size that the file leaves open is 0.
std::vector<std::int64_t> declared_dims(std::string_view shape) {
    std::vector<std::int64_t> dims;
    for (Message message(shape); message.next();) {
        if (message.field() == TensorShapeProto::Dim) {
            dims.push_back(integer_in(message.bytes(), TensorShapeProto::Dimension::DimValue));
            check_count(dims.size(), most_axes, "or more axes in a tensor");
        }
    }
    return dims;
}

} // namespace

bool Call::has(std::size_t index) const {
    return index < inputs.size() && inputs[index] != nullptr;
}

const Operand& Call::input(std::size_t index) const {
    if (!has(index)) {
        op.refuse_malformed("lacks an input");
    }
    return *inputs[index];
}

Buffer<double> Call::constants(std::size_t index) const {
    const Operand& operand = input(index);
    if (operand.has_rows || operand.type == ElementType::String) {
        op.refuse("on anything but a column and constant numbers");
    }
    terms.budget().spend(operand.cells.size());
    Buffer<double> numbers;
    for (const TermId cell : operand.cells) {
        numbers.push_back(terms[cell].constant);
    }
    return numbers;
}

Operand shaped(ElementType type, bool has_rows, std::vector<std::size_t> dims, Budget& budget) {
    check_count(dims.size(), most_axes, "axes in a tensor");
    std::size_t count = 1;
    for (const std::size_t dim : dims) {
        count *= std::min(dim, most_cells + 1);
        check_count(count, most_cells, "or more values in a row of a tensor");
    }
    if (count == 0) {
        refuse_unsupported("an ONNX model with an empty tensor",
                           "Leave out the step that has no columns.");
    }
    budget.spend(count * sizeof(TermId));
    Operand operand{type, has_rows, std::move(dims), {}};
    operand.cells.reserve(count);
    return operand;
}

Operand constant_operand(const Tensor& tensor, Terms& terms) {
    check_count(tensor.dims.size(), most_axes, "axes in a tensor");
    std::vector<std::size_t> dims;
    for (const double dim : tensor.dims) {
        dims.push_back(static_cast<std::size_t>(dim));
    }
    if (dims.empty() && tensor.size() != 1) {
        dims.push_back(tensor.size());
    }
    Operand operand = shaped(tensor.type, false, std::move(dims), terms.budget());
    for (const double number : tensor.numbers) {
        operand.cells.push_back(terms.constant(number));
    }
    for (const std::string_view text : tensor.strings) {
        operand.cells.push_back(terms.constant(terms.number_of_string(text)));
    }
    return operand;
}

Operand input_operand(const GraphInput& input, bool is_alone, std::size_t width, Terms& terms) {
    const std::string_view tensor = bytes_in(input.type, TypeProto::TensorType);
    std::vector<std::int64_t> dims = declared_dims(bytes_in(tensor, TypeProto::Tensor::Shape));
    if (tensor.empty() || dims.size() > 2) {
        refuse_unsupported(concat("the ONNX input ", in_quotes(input.name), ", which is no table,"),
                           "Give the model one matrix, or an input for each column.");
    }
    if (dims.size() == 1) {
        width = 1;
    } else if (dims.size() == 2 && dims[1] > 0) {
        width = dims[1];
    } else if (!is_alone || width == 0) {
        refuse_unsupported(
            concat("the ONNX input ", in_quotes(input.name), ", whose width is open,"),
            is_alone ? R"(Name its columns with the option "features".)"
                     : "Convert the model with the shape [None, 1] for each column.");
    }
    check_count(width, limits::features, "features");
    const ElementType type =
        element_type(static_cast<double>(integer_in(tensor, TypeProto::Tensor::ElemType)));
    Operand operand =
        shaped(type, true, std::vector(dims.size() == 1 ? 0 : 1, width), terms.budget());
    for (std::size_t i = 0; i < width; ++i) {
        operand.cells.push_back(terms.column(width == 1 ? std::string(input.name)
                                             : is_alone ? unnamed_feature(i)
                                                        : concat(input.name, "_", i),
                                             type));
    }
    return operand;
}

void check_broadcast(const Operator& op, std::size_t items, const Operand& operand) {
    if (items != 1 && (operand.dims.empty() || items != operand.dims.back())) {
        op.refuse("with constants that do not match its columns");
    }
}

void check_broadcast(const Operator& op, const Operand& constant, const Operand& operand) {
    const bool is_one_line = constant.dims.empty() || constant.dims.back() == constant.cells.size();
    check_broadcast(
        op, is_one_line && constant.rank() <= operand.rank() ? constant.cells.size() : 0, operand);
}

} // namespace dt::onnx::reading
