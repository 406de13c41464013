#include "core/import/onnx/tensor.hpp"

#include <bit>
#include <cmath>

#include "core/import/onnx/message.hpp"

namespace dt::onnx::reading {
namespace {

double exactly(std::int64_t integer) {
    const auto number = static_cast<double>(integer);
    if (number >= 0x1p63 || static_cast<std::int64_t>(number) != integer) {
        refuse_unsupported(concat("an ONNX model with the integer ", integer),
                           "It has too many digits. Give such categories and classes as text.");
    }
    return number;
}

// A repeated field may come packed, or as a field for each item.
void append_integers(Message& message, Buffer<double>& numbers) {
    if (!message.is_packed()) {
        numbers.push_back(exactly(message.integer()));
        return;
    }
    for (const std::int64_t integer : message.integers()) {
        numbers.push_back(exactly(integer));
    }
}

void append_fractions(Message& message, ElementType type, Buffer<double>& numbers) {
    const auto append_all = [&](const auto& packed) {
        for (const double number : packed) {
            numbers.push_back(number);
        }
    };
    if (!message.is_packed()) {
        numbers.push_back(type == ElementType::Float ? message.single() : message.number());
    } else if (type == ElementType::Float) {
        append_all(message.singles());
    } else {
        append_all(message.numbers());
    }
}

// Raw data is little-endian on any machine.
Buffer<double> raw_numbers(std::string_view bytes, ElementType type) {
    using enum ElementType;
    const std::size_t width = type == Double || type == Int64  ? 8
                              : type == Float || type == Int32 ? 4
                                                               : 1;
    if (type == String || bytes.size() % width != 0) {
        refuse_damaged("the bytes of a tensor do not fit its type");
    }
    Buffer<double> numbers(bytes.size() / width);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        std::uint64_t bits = 0;
        for (std::size_t byte = width; byte-- > 0;) {
            bits = bits << 8 | static_cast<std::uint8_t>(bytes[i * width + byte]);
        }
        numbers[i] = type == Double  ? std::bit_cast<double>(bits)
                     : type == Float ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                     : type == Int32 ? static_cast<std::int32_t>(bits)
                                     : exactly(static_cast<std::int64_t>(bits));
    }
    return numbers;
}

void check_items(const Tensor& tensor) {
    if (tensor.type == ElementType::String ? !tensor.numbers.empty() : !tensor.strings.empty()) {
        refuse_damaged("a tensor mixes numbers and strings");
    }
}

} // namespace

ElementType element_type(double code) {
    using enum ElementType;
    for (const ElementType type : {Float, Double, Int64, Int32, Uint8, Bool, String}) {
        if (code == static_cast<int>(type)) {
            return type;
        }
    }
    refuse_unsupported(concat("an ONNX model with the element type ", code),
                       "Use tensors of float, double, int32, int64, bool or string.");
}

std::uint32_t position(double number, std::size_t count, std::string_view things) {
    if (!(number >= 0 && number < static_cast<double>(count)) || number != std::floor(number)) {
        refuse_damaged("it refers to number ", number, " of ", count, " ", things);
    }
    return static_cast<std::uint32_t>(number);
}

Tensor read_tensor(std::string_view bytes) {
    if (integer_in(bytes, TensorProto::DataLocation) != 0) {
        refuse_unsupported("an ONNX model with external data", "Save it as one file.");
    }
    Tensor tensor;
    tensor.type = element_type(static_cast<double>(integer_in(bytes, TensorProto::DataType)));
    for (Message message(bytes); message.next();) {
        switch (message.field()) {
        case TensorProto::Dims:
            append_integers(message, tensor.dims);
            break;
        case TensorProto::Int32Data:
        case TensorProto::Int64Data:
            append_integers(message, tensor.numbers);
            break;
        case TensorProto::FloatData:
            append_fractions(message, ElementType::Float, tensor.numbers);
            break;
        case TensorProto::DoubleData:
            append_fractions(message, ElementType::Double, tensor.numbers);
            break;
        case TensorProto::StringData:
            tensor.strings.push_back(message.bytes());
            break;
        case TensorProto::RawData:
            tensor.numbers = raw_numbers(message.bytes(), tensor.type);
            break;
        default:
            break;
        }
    }
    check_items(tensor);
    double count = 1;
    for (const double dim : tensor.dims) {
        count *= dim >= 0 ? dim : std::nan("");
    }
    if (count != static_cast<double>(tensor.size())) {
        refuse_damaged("a tensor has ", tensor.size(), " items, which do not fill its shape");
    }
    return tensor;
}

Tensor read_attribute(std::string_view bytes) {
    Tensor tensor;
    for (Message message(bytes); message.next();) {
        switch (message.field()) {
        case AttributeProto::T:
            return read_tensor(message.bytes());
        case AttributeProto::F:
        case AttributeProto::Floats:
            tensor.type = ElementType::Float;
            append_fractions(message, tensor.type, tensor.numbers);
            break;
        case AttributeProto::I:
        case AttributeProto::Ints:
            tensor.type = ElementType::Int64;
            append_integers(message, tensor.numbers);
            break;
        case AttributeProto::S:
        case AttributeProto::Strings:
            tensor.type = ElementType::String;
            tensor.strings.push_back(message.bytes());
            break;
        default:
            break;
        }
    }
    // A writer may leave out a value that is 0 or empty, and give only its kind.
    if (tensor.size() == 0) {
        using enum AttributeProto::Kind;
        const std::int64_t kind = integer_in(bytes, AttributeProto::Type);
        if (kind == static_cast<int>(String)) {
            return {ElementType::String, {}, {}, {std::string_view()}};
        }
        if (kind == static_cast<int>(Float) || kind == static_cast<int>(Int)) {
            return {kind == static_cast<int>(Int) ? ElementType::Int64 : ElementType::Float,
                    {},
                    {0.0},
                    {}};
        }
    }
    check_items(tensor);
    return tensor;
}

} // namespace dt::onnx::reading
