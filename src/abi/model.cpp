#include "abi/model.h"

#include "abi/model_handle.hpp"
#include "core/model/importance.hpp"
#include "core/render/formats.hpp"

using namespace dt;
using namespace dt::abi;

dt_status dt_model_read(const char* json, dt_model** model) {
    return guarded([&] { *model = new dt_model(json); });
}

const dt_model_info* dt_model_describe(const dt_model* model) {
    return &model->info;
}

dt_status dt_model_show(const dt_model* model, const int64_t* max_depth, const int64_t* tree,
                        dt_result_set** lines) {
    const auto given = [](const int64_t* n) { return n ? std::optional(*n) : std::nullopt; };
    return return_result_set(lines, [&] {
        return text_lines(model->model, {given(max_depth), given(tree)});
    });
}

dt_status dt_model_nodes(const dt_model* model, dt_result_set** rows) {
    return return_result_set(rows, [&] { return list_nodes(model->model); });
}

dt_status dt_model_pruning_path(const dt_model* model, dt_result_set** rows) {
    return return_result_set(rows, [&] { return list_pruning_path(model->model); });
}

dt_status dt_model_importance(const dt_model* model, dt_result_set** rows) {
    return return_result_set(
        rows, [&] { return list_importance(model->model, gain_importance(model->model)); });
}

dt_status dt_model_rules(const dt_model* model, dt_strings columns, dt_result_set** rows) {
    return return_result_set(rows, [&] { return list_rules(model->model, strings_of(columns)); });
}

dt_status dt_model_export(const dt_model* model, dt_strings columns, const char* format,
                          const char* options, dt_result_set** text) {
    return return_text(
        text, [&] { return export_model(model->predictor, strings_of(columns), format, options); });
}
