#include "core/render/onnx/graph.hpp"

#include <utility>

#include <protozero/pbf_writer.hpp>

#include "core/base/error.hpp"
#include "core/base/interrupts.hpp"
#include "core/base/limits.hpp"
#include "core/base/memory.hpp"
#include "core/base/text.hpp"

namespace dt::onnx::writer {
namespace {

using protozero::pbf_writer;

// The schema lacks these two, which only an attribute that holds a graph needs.
constexpr std::uint32_t graph_field = 6;
constexpr auto graph_kind = static_cast<AttributeProto::Kind>(5);

// A message in a string of its own can be kept, and added to its parent later.
template <class Fill>
std::string message_of(Fill fill) {
    std::string bytes;
    pbf_writer message(bytes);
    fill(message);
    return bytes;
}

void add_varints(pbf_writer& message, std::uint32_t field, const Integers& values) {
    std::string packed;
    for (const std::int64_t value : values) {
        protozero::add_varint_to_buffer(&packed, static_cast<std::uint64_t>(value));
    }
    message.add_bytes(field, packed);
}

template <class Fill>
std::string tensor_with(ElementType type, const Integers& shape, Fill fill) {
    return message_of([&](pbf_writer& tensor) {
        for (const std::int64_t length : shape) {
            tensor.add_int64(TensorProto::Dims, length);
        }
        tensor.add_int32(TensorProto::DataType, static_cast<std::int32_t>(type));
        fill(tensor);
    });
}

template <class Fill>
void add_attribute(std::string& node, const char* name, AttributeProto::Kind kind, Fill fill) {
    const std::string bytes = message_of([&](pbf_writer& attribute) {
        attribute.add_string(AttributeProto::Name, name);
        attribute.add_enum(AttributeProto::Type, static_cast<std::int32_t>(kind));
        fill(attribute);
    });
    pbf_writer(node).add_message(NodeProto::Attribute, bytes);
}

std::string dimension_of(std::int64_t length) {
    return message_of([&](pbf_writer& dimension) {
        if (length == Port::rows) {
            dimension.add_string(TensorShapeProto::Dimension::DimParam, "rows");
        } else if (length != Port::any) {
            dimension.add_int64(TensorShapeProto::Dimension::DimValue, length);
        }
    });
}

std::string value_info_of(const Port& port) {
    const std::string shape = message_of([&](pbf_writer& message) {
        for (const std::int64_t length : port.shape) {
            message.add_message(TensorShapeProto::Dim, dimension_of(length));
        }
    });
    const std::string tensor = message_of([&](pbf_writer& message) {
        message.add_int32(TypeProto::Tensor::ElemType, static_cast<std::int32_t>(port.type));
        message.add_message(TypeProto::Tensor::Shape, shape);
    });
    const std::string type = message_of(
        [&](pbf_writer& message) { message.add_message(TypeProto::TensorType, tensor); });
    return message_of([&](pbf_writer& message) {
        message.add_string(ValueInfoProto::Name, port.name);
        message.add_message(ValueInfoProto::Type, type);
    });
}

std::string graph_of(std::string fields, const std::string& name, std::span<const Port> inputs,
                     std::span<const Port> outputs) {
    {
        pbf_writer graph(fields);
        graph.add_string(GraphProto::Name, name);
        for (const Port& port : inputs) {
            graph.add_message(GraphProto::Input, value_info_of(port));
        }
        for (const Port& port : outputs) {
            graph.add_message(GraphProto::Output, value_info_of(port));
        }
    }
    return fields;
}

} // namespace

// The hint of check_result_size names an option that this export does not have.
void check_file_size(std::size_t bytes) {
    check_interrupts();
    if (bytes > limits::result_bytes) {
        throw Error(
            Fault::LimitExceeded,
            concat("the ONNX file is larger than the limit of ",
                   memory::size_text(limits::result_bytes)),
            "Train fewer or smaller trees, with the options trees, min_leaf or max_leaves.");
    }
}

std::string tensor_of(const Integers& items, const Integers& shape) {
    return tensor_with(ElementType::Int64, shape, [&](pbf_writer& tensor) {
        add_varints(tensor, TensorProto::Int64Data, items);
    });
}

std::string tensor_of(const Doubles& items, const Integers& shape) {
    return tensor_with(ElementType::Double, shape, [&](pbf_writer& tensor) {
        tensor.add_packed_double(TensorProto::DoubleData, items.begin(), items.end());
    });
}

std::string tensor_of(const std::vector<std::string>& items, const Integers& shape) {
    return tensor_with(ElementType::String, shape, [&](pbf_writer& tensor) {
        for (const std::string& item : items) {
            tensor.add_bytes(TensorProto::StringData, item);
        }
    });
}

Attributes& Attributes::integer(const char* name, std::int64_t value) {
    add_attribute(bytes_, name, AttributeProto::Kind::Int,
                  [&](pbf_writer& attribute) { attribute.add_int64(AttributeProto::I, value); });
    return *this;
}

Attributes& Attributes::integers(const char* name, const Integers& values) {
    add_attribute(bytes_, name, AttributeProto::Kind::Ints, [&](pbf_writer& attribute) {
        add_varints(attribute, AttributeProto::Ints, values);
    });
    return *this;
}

Attributes& Attributes::floats(const char* name, std::span<const float> values) {
    add_attribute(bytes_, name, AttributeProto::Kind::Floats, [&](pbf_writer& attribute) {
        attribute.add_packed_float(AttributeProto::Floats, values.begin(), values.end());
    });
    return *this;
}

Attributes& Attributes::text(const char* name, const char* value) {
    add_attribute(bytes_, name, AttributeProto::Kind::String,
                  [&](pbf_writer& attribute) { attribute.add_string(AttributeProto::S, value); });
    return *this;
}

Attributes& Attributes::texts(const char* name, std::span<const std::string_view> values) {
    add_attribute(bytes_, name, AttributeProto::Kind::Strings, [&](pbf_writer& attribute) {
        for (const std::string_view value : values) {
            attribute.add_bytes(AttributeProto::Strings, value.data(), value.size());
        }
    });
    return *this;
}

Attributes& Attributes::tensor(const char* name, const std::string& message) {
    add_attribute(bytes_, name, AttributeProto::Kind::Tensor, [&](pbf_writer& attribute) {
        attribute.add_message(AttributeProto::T, message);
    });
    return *this;
}

Attributes& Attributes::graph(const char* name, const std::string& message) {
    add_attribute(bytes_, name, graph_kind,
                  [&](pbf_writer& attribute) { attribute.add_message(graph_field, message); });
    return *this;
}

Name Graph::reserve(Name wanted) {
    while (wanted.empty() || !reserved_.insert(wanted).second) {
        check_interrupts();
        wanted += '_';
    }
    return wanted;
}

Name Graph::fresh_name() {
    Name name;
    do {
        name = concat("t", names_++);
    } while (reserved_.contains(name));
    return name;
}

void Graph::add(const Operator& node) {
    const std::string bytes = message_of([&](pbf_writer& message) {
        for (const Name& input : node.inputs) {
            message.add_string(NodeProto::Input, input);
        }
        for (const Name& output : node.outputs) {
            message.add_string(NodeProto::Output, output);
        }
        if (!node.name.empty()) {
            message.add_string(NodeProto::Name, node.name);
        }
        message.add_string(NodeProto::OpType, node.type);
        if (node.is_ml) {
            message.add_string(NodeProto::Domain, ml_domain);
        }
    });
    check_file_size(node.attributes.bytes().size());
    pbf_writer(nodes_).add_bytes_vectored(GraphProto::Node, bytes, node.attributes.bytes());
    check_size();
}

Name Graph::op(const char* type, std::vector<Name> inputs, const Attributes& attributes) {
    Name output = fresh_name();
    add({type, std::move(inputs), {output}, attributes});
    return output;
}

Name Graph::ml_op(const char* type, const Name& input, const Attributes& attributes) {
    Name output = fresh_name();
    add({type, {input}, {output}, attributes, true});
    return output;
}

Name Graph::constant(const std::string& tensor) {
    Name name = fresh_name();
    const std::string naming =
        message_of([&](pbf_writer& message) { message.add_string(TensorProto::Name, name); });
    pbf_writer(constants_).add_bytes_vectored(GraphProto::Initializer, tensor, naming);
    check_size();
    return name;
}

Name Graph::shared(const std::string& tensor) {
    Name& name = scalars_[tensor];
    if (name.empty()) {
        name = constant(tensor);
    }
    return name;
}

Name Graph::cast(const Name& input, ElementType type) {
    return op("Cast", {input}, Attributes().integer("to", static_cast<std::int64_t>(type)));
}

Name Graph::concatenate(std::vector<Name> inputs, std::int64_t along) {
    return op("Concat", std::move(inputs), Attributes().integer("axis", along));
}

Name Graph::column_at(const Name& matrix, std::int64_t position) {
    return op("Gather", {matrix, integer(position)}, Attributes().integer("axis", 1));
}

Name Graph::filled(const Name& rows, std::int64_t width, double value) {
    const Name count = op("Shape", {rows}, Attributes().integer("end", 1));
    const Name shape = concatenate({count, axis(width)}, 0);
    return op("Expand", {number(value), shape});
}

// ONNX Runtime's ScatterND shares its terms among threads, which would race for a repeated place.
Name Graph::add_at(const Name& sums, const Name& places, const Name& terms, std::int64_t along) {
    const Name all_places = op("Expand", {places, op("Shape", {terms})});
    return op("ScatterElements", {sums, all_places, terms},
              Attributes().integer("axis", along).text("reduction", "add"));
}

void Graph::open_body() {
    outer_nodes_ = std::exchange(nodes_, {});
}

std::string Graph::close_body(std::span<const Port> inputs, std::span<const Port> outputs) {
    std::string body = std::exchange(nodes_, std::exchange(outer_nodes_, {}));
    return graph_of(std::move(body), "step", inputs, outputs);
}

std::string Graph::finish(std::span<const Port> inputs, std::span<const Port> outputs) && {
    nodes_ += std::exchange(constants_, {});
    return graph_of(std::move(nodes_), "decision_tree", inputs, outputs);
}

void Graph::check_size() const {
    check_file_size(nodes_.size() + outer_nodes_.size() + constants_.size());
}

} // namespace dt::onnx::writer
