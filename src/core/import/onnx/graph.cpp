#include "core/import/onnx/graph.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

#include "core/import/onnx/message.hpp"

namespace dt::onnx::reading {
namespace {

constexpr std::string_view known_steps =
    "Trees are read, with the imputers, scalers and encoders that each work on one column. "
    "Compute any other step in SQL.";

// A later version may change what an operator means.
void check_version(std::string_view of, std::int64_t version, std::int64_t newest) {
    if (version > newest) {
        refuse_unsupported(concat("a model of ", of, " version ", version),
                           concat("The versions up to ", newest,
                                  " are read. Convert it for one of those, or install a newer "
                                  "decision_tree."));
    }
}

// The version of a domain that the file does not list is 0.
struct Domains {
    std::int64_t standard = 0;
    std::int64_t ml = 0;
};

bool is_default_domain(std::string_view domain) {
    return domain.empty() || domain == "ai.onnx";
}

Domains read_domains(std::string_view file) {
    Domains domains;
    for (Message message(file); message.next();) {
        if (message.field() != ModelProto::OpsetImport) {
            continue;
        }
        const std::string_view opset = message.bytes();
        const std::string_view domain = bytes_in(opset, OperatorSetIdProto::Domain);
        const std::int64_t version = integer_in(opset, OperatorSetIdProto::Version);
        if (is_default_domain(domain)) {
            check_version("ONNX opset", version, 26);
            domains.standard = version;
        } else if (domain == "ai.onnx.ml") {
            check_version("ai.onnx.ml opset", version, 5);
            domains.ml = version;
        }
    }
    return domains;
}

Operator read_operator(std::string_view bytes, Domains domains) {
    Operator op;
    std::string_view domain;
    for (Message message(bytes); message.next();) {
        switch (message.field()) {
        case NodeProto::Input:
            op.inputs.push_back(message.bytes());
            break;
        case NodeProto::Output:
            op.outputs.push_back(message.bytes());
            break;
        case NodeProto::OpType:
            op.type = message.bytes();
            break;
        case NodeProto::Domain:
            domain = message.bytes();
            break;
        case NodeProto::Attribute: {
            const std::string_view attribute = message.bytes();
            op.attributes.emplace_back(bytes_in(attribute, AttributeProto::Name), attribute);
            break;
        }
        default:
            break;
        }
    }
    if (!is_default_domain(domain) && domain != "ai.onnx.ml") {
        refuse_operator(concat(clipped(domain, 64), ".", clipped(op.type, 64)), "");
    }
    op.opset = is_default_domain(domain) ? domains.standard : domains.ml;
    if (op.opset <= 0) {
        op.refuse_malformed("has no opset");
    }
    return op;
}

} // namespace

Tensor Operator::any_of(std::initializer_list<std::string_view> names) const {
    for (const auto& [name, bytes] : attributes) {
        if (std::ranges::find(names, name) != names.end()) {
            if (Tensor tensor = read_attribute(bytes); tensor.size() > 0) {
                return tensor;
            }
        }
    }
    return {};
}

Buffer<double> Operator::numbers(std::string_view name) const {
    Tensor tensor = any_of({name, concat(name, "_as_tensor")});
    if (!tensor.strings.empty()) {
        refuse_malformed(concat("has strings in ", name));
    }
    return std::move(tensor.numbers);
}

double Operator::number(std::string_view name, double fallback) const {
    const Buffer<double> all = numbers(name);
    return all.empty() ? fallback : all.front();
}

std::string_view Operator::word(std::string_view name, std::string_view fallback) const {
    const Tensor tensor = any_of({name});
    if (!tensor.numbers.empty()) {
        refuse_malformed(concat("has numbers in ", name));
    }
    return tensor.strings.empty() ? fallback : tensor.strings.front();
}

void Operator::refuse(std::string_view use) const {
    refuse_operator(type, concat(" ", use));
}

void Operator::refuse_malformed(std::string_view problem) const {
    refuse_damaged("its operator ", in_quotes(type), " ", problem);
}

void refuse_operator(std::string_view name, std::string_view place) {
    refuse_unsupported(concat("the ONNX operator ", in_quotes(name), place), known_steps);
}

Graph read_graph(std::string_view file) {
    check_version("ONNX IR", integer_in(file, ModelProto::IrVersion), 13);
    const Domains domains = read_domains(file);
    Graph graph;
    graph.producer = bytes_in(file, ModelProto::ProducerName);
    for (Message message(bytes_in(file, ModelProto::Graph)); message.next();) {
        if (message.field() == GraphProto::Node) {
            graph.operators.push_back(read_operator(message.bytes(), domains));
        } else if (message.field() == GraphProto::Initializer) {
            const std::string_view tensor = message.bytes();
            graph.constants.emplace_back(bytes_in(tensor, TensorProto::Name), tensor);
        } else if (message.field() == GraphProto::Input) {
            const std::string_view input = message.bytes();
            graph.inputs.push_back(
                {bytes_in(input, ValueInfoProto::Name), bytes_in(input, ValueInfoProto::Type)});
        } else if (message.field() == GraphProto::Output) {
            graph.outputs.push_back(bytes_in(message.bytes(), ValueInfoProto::Name));
        }
    }
    if (graph.outputs.empty()) {
        refuse_damaged("it has no ONNX graph with outputs");
    }
    return graph;
}

} // namespace dt::onnx::reading
