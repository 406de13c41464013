#include "core/render/onnx/export_onnx.hpp"

#include <utility>

#include <protozero/pbf_writer.hpp>

#include "core/base/json.hpp"
#include "core/render/onnx/interval_ends.hpp"
#include "core/render/onnx/labels.hpp"

namespace dt::onnx::writer {
namespace {

// LabelEncoder takes doubles from version 4 of the ML operators on, which came with IR version 9.
constexpr std::int64_t ir_version = 9;
constexpr std::int64_t plain_opset = 18;
constexpr std::int64_t regex_opset = 20;
constexpr std::int64_t ml_opset = 4;

std::vector<Port> write_outputs(Graph& graph, const Model& model, const FeatureMatrix& matrix) {
    std::vector<Port> ports;
    const auto publish = [&](const Name& source, Port port) {
        port.name = graph.reserve(port.name);
        graph.add({"Identity", {source}, {port.name}});
        ports.push_back(std::move(port));
    };
    const Estimates estimates = estimates_of(graph, model, matrix);
    if (!model.is_regression()) {
        publish(labels_of(graph, model, estimates), {"label", ElementType::String});
        publish(
            estimates.numbers,
            {"probabilities", ElementType::Double, {Port::rows, std::ssize(model.target.classes)}});
        return ports;
    }
    const Name values = graph.column_at(estimates.numbers, 0);
    publish(values, {model.is_isolation() ? "anomaly_score" : "value", ElementType::Double});
    if (model.interval) {
        const IntervalEnds ends = interval_ends_of(graph, model, matrix, values);
        publish(ends.low, {"low", ElementType::Double});
        publish(ends.high, {"high", ElementType::Double});
    }
    return ports;
}

void add_opset(protozero::pbf_writer& file, const char* domain, std::int64_t version) {
    std::string bytes;
    protozero::pbf_writer opset(bytes);
    opset.add_string(OperatorSetIdProto::Domain, domain);
    opset.add_int64(OperatorSetIdProto::Version, version);
    file.add_message(ModelProto::OpsetImport, bytes);
}

void add_metadata(protozero::pbf_writer& file, const char* key, const std::string& value) {
    std::string bytes;
    protozero::pbf_writer entry(bytes);
    entry.add_string(StringStringEntryProto::Key, key);
    entry.add_string(StringStringEntryProto::Value, value);
    file.add_message(ModelProto::MetadataProps, bytes);
}

std::string file_of(const Model& model, std::string_view options) {
    Graph graph;
    const Inputs inputs = declare_inputs(graph, model, options);
    const FeatureMatrix matrix(graph, model, inputs);
    const std::vector<Port> outputs = write_outputs(graph, model, matrix);

    std::string bytes;
    {
        protozero::pbf_writer file(bytes);
        file.add_int64(ModelProto::IrVersion, ir_version);
        file.add_string(ModelProto::ProducerName, "decision_tree");
        add_opset(file, "", matrix.checks_padding() ? regex_opset : plain_opset);
        add_opset(file, Graph::ml_domain, ml_opset);
        add_metadata(file, "algorithm", model.algorithm);
        add_metadata(file, "target", model.target.name);
        add_metadata(file, "inputs", inputs.description);
        if (!model.is_regression()) {
            add_metadata(file, "classes", json_array(model.target.classes, json_string));
        }
        file.add_message(ModelProto::Graph, std::move(graph).finish(inputs.ports, outputs));
    }
    check_file_size(bytes.size());
    return bytes;
}

} // namespace
} // namespace dt::onnx::writer

namespace dt {

std::string export_onnx(const Predictor& predictor, std::string_view options) {
    return onnx::writer::file_of(predictor.model(), options);
}

} // namespace dt
