#include "abi/predict.h"

#include "abi/model_handle.hpp"
#include "core/predict/direct_walk.hpp"

using namespace dt;
using namespace dt::abi;

struct dt_walk final : dt_object {
    dt_walk(dt_model& model, std::span<const Place> places)
        : walk(model.predictor, places), node(model.prediction.start) {}

    int stop_at(DirectWalk::Stop stop) {
        if (stop.node == no_node) {
            return DT_WALK_NEEDS_ROW;
        }
        node = stop.node;
        return stop.is_leaf ? DT_WALK_ARRIVED : static_cast<int>(walk.input_at(node));
    }

    DirectWalk walk;
    NodeId& node;
};

bool dt_model_is_imported(const dt_model* model) {
    return model->model.imported.has_value();
}

dt_status dt_model_take_row(dt_model* model, const dt_value* row) {
    return guarded([&] {
        model->prediction.start = 0;
        for (std::size_t i = 0; i < model->inputs.size(); ++i) {
            // Copying it whole would stall on the stores that have just made its parts.
            const auto [point, known] = model->predictor.converter(i).convert(value_of(row[i]));
            Input& input = model->prediction.inputs[i];
            input.point.key = point.key;
            input.point.beyond = point.beyond;
            input.known = known;
        }
    });
}

dt_status dt_predict_label(dt_model* model, size_t* label) {
    return guarded([&] { *label = model->prediction.label(); });
}

dt_status dt_predict_value(dt_model* model, double* value) {
    return guarded([&] { *value = model->prediction.value(); });
}

dt_status dt_predict_anomaly(dt_model* model, double* score) {
    return guarded([&] {
        if (!model->model.is_isolation()) {
            throw Error(Fault::WrongType, "the model is not an isolation forest",
                        "Train one with algorithm => 'isolation' and a NULL target, or use predict "
                        "or predict_value.");
        }
        *score = model->prediction.value();
    });
}

dt_status dt_predict_interval(dt_model* model, double range[3]) {
    return guarded([&] {
        const auto [low, value, high] = model->prediction.range();
        std::ranges::copy(std::array{low, value, high}, range);
    });
}

dt_status dt_predict_leaf(dt_model* model, int32_t* node) {
    return guarded([&] { *node = static_cast<int32_t>(model->prediction.leaf()); });
}

dt_status dt_predict_probability(dt_model* model, const char* label, double* probability) {
    return guarded([&] {
        const std::uint32_t wanted = model->predictor.label_named(label);
        *probability = model->prediction.probabilities()[wanted];
    });
}

dt_status dt_predict_probabilities(dt_model* model, const double** probabilities) {
    return guarded([&] { *probabilities = model->prediction.probabilities().data(); });
}

namespace {

std::vector<Value> values_of(const dt_model& model, const dt_value* row) {
    std::vector<Value> values(model.inputs.size());
    std::transform(row, row + values.size(), values.begin(), value_of);
    return values;
}

const Explainer& explainer_of(dt_model& model) {
    return model.explainer ? *model.explainer : model.explainer.emplace(model.predictor);
}

} // namespace

dt_status dt_explain(dt_model* model, const dt_value* row, dt_result_set** json) {
    return return_text(json, [&] { return explainer_of(*model).explain(values_of(*model, row)); });
}

dt_status dt_contributions(dt_model* model, const dt_value* row, const char* class_name,
                           dt_result_set** rows) {
    return return_result_set(rows, [&] {
        return explainer_of(*model).contributions(values_of(*model, row),
                                                  optional_text(class_name));
    });
}

dt_status dt_walk_create(dt_model* model, const dt_place* places, dt_walk** walk) {
    return guarded([&] {
        std::vector<Place> converted;
        for (const dt_place& place : std::span(places, model->inputs.size())) {
            converted.push_back({static_cast<std::uint16_t>(place.field),
                                 static_cast<Type>(place.type), place.width > 0, place.width,
                                 place.has_varlena});
        }
        if (DirectWalk::suits(model->predictor, converted)) {
            *walk = new dt_walk(*model, converted);
        }
    });
}

static_assert(sizeof(dt_field) == sizeof(Field) &&
              offsetof(dt_field, is_null) == offsetof(Field, is_null));

size_t dt_walk_first_inputs(const dt_walk* walk, const uint32_t** inputs) {
    *inputs = walk->walk.first_inputs().data();
    return walk->walk.first_inputs().size();
}

dt_status dt_walk_start(dt_walk* walk, const dt_field* row, const dt_value* first_values,
                        int* wanted) {
    return guarded([&] {
        *wanted =
            walk->stop_at(walk->walk.start(reinterpret_cast<const Field*>(row), [=](std::size_t i) {
                return value_of(first_values[i]);
            }));
    });
}

dt_status dt_walk_on(dt_walk* walk, const dt_value* value, int* wanted) {
    return guarded(
        [&] { *wanted = walk->stop_at(walk->walk.go_on(walk->node, value_of(*value))); });
}
