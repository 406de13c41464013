#include "core/import/onnx/reader.hpp"

#include <protozero/exception.hpp>

#include "core/foreign/refusals.hpp"
#include "core/import/onnx/evaluation.hpp"
#include "core/import/onnx/leaves.hpp"
#include "core/import/onnx/shifted_columns.hpp"

namespace dt {

ForeignModel read_onnx(std::string_view bytes, const ImportOptions& options) {
    using namespace onnx::reading;
    try {
        const Graph graph = read_graph(bytes);
        Budget budget;
        Terms terms(budget);
        const EvaluatedGraph evaluated =
            evaluate_graph(graph, options.features ? options.features->size() : 0, terms);
        Splits splits(terms, options);
        Unfolding unfolding(evaluated.ensemble, evaluated.inputs, splits, budget);
        ForeignModel model =
            model_of_trees(evaluated.ensemble, evaluated.prediction, graph.producer, unfolding);
        check_columns_in_place(graph, model, budget);
        splits.describe_columns(model);
        return model;
    } catch (const protozero::end_of_buffer_exception&) {
        refuse_damaged("it ends inside an ONNX message");
    } catch (const protozero::exception&) {
        refuse_damaged("it starts as ONNX does, but is not valid protobuf");
    }
}

} // namespace dt
