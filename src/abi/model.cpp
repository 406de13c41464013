#include "abi/model.h"

#include "abi/boundary.hpp"
#include "core/model/model_json.hpp"
#include "core/predict/predictor.hpp"
#include "core/render/formats.hpp"

using namespace dt;
using namespace dt::abi;

struct dt_model final : dt_object {
    explicit dt_model(const char* json) : model(read_model(json)) {
        for (const std::string& label : model.target.classes) {
            classes.push_back(label.c_str());
        }
        for (const Feature& feature : model.features) {
            feature_names.push_back(feature.name.c_str());
        }
        for (const std::uint32_t tested : predictor.tested_features()) {
            inputs.push_back(
                {feature_names[tested], static_cast<dt_type>(model.features[tested].type)});
        }
        info = {{classes.data(), classes.size()},
                {feature_names.data(), feature_names.size()},
                inputs.data(),
                inputs.size()};
    }

    Prediction& given(const dt_value* row) {
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            prediction.inputs[i] = predictor.converter(i).convert(value_of(row[i]));
        }
        return prediction;
    }

    Model model;
    Predictor predictor{model};
    Prediction prediction{predictor};
    std::vector<const char*> classes;
    std::vector<const char*> feature_names;
    std::vector<dt_feature> inputs;
    dt_model_info info{};
};

dt_status dt_model_read(const char* json, dt_model** model) {
    return guarded([&] { *model = new dt_model(json); });
}

const dt_model_info* dt_model_describe(const dt_model* model) {
    return &model->info;
}

dt_status dt_model_show(const dt_model* model, const int64_t* max_depth, const int64_t* tree,
                        dt_sheet** lines) {
    const auto given = [](const int64_t* n) { return n ? std::optional(*n) : std::nullopt; };
    return return_sheet(lines, [&] {
        return text_lines(model->model, {given(max_depth), given(tree)});
    });
}

dt_status dt_model_nodes(const dt_model* model, dt_sheet** rows) {
    return return_sheet(rows, [&] { return list_nodes(model->model); });
}

dt_status dt_model_pruning_path(const dt_model* model, dt_sheet** rows) {
    return return_sheet(rows, [&] { return list_pruning_path(model->model); });
}

dt_status dt_model_rules(const dt_model* model, dt_strings columns, dt_sheet** rows) {
    return return_sheet(rows, [&] { return list_rules(model->model, strings_of(columns)); });
}

dt_status dt_model_export(const dt_model* model, const char* format, const char* options,
                          dt_sheet** text) {
    return return_text(text, [&] { return export_model(model->model, format, options); });
}

dt_status dt_predict_label(dt_model* model, const dt_value* row, size_t* label) {
    return guarded([&] { *label = model->given(row).label(); });
}

dt_status dt_predict_value(dt_model* model, const dt_value* row, double* value) {
    return guarded([&] { *value = model->given(row).value(); });
}

dt_status dt_predict_leaf(dt_model* model, const dt_value* row, int32_t* node) {
    return guarded([&] { *node = static_cast<int32_t>(model->given(row).leaf()); });
}

dt_status dt_predict_probability(dt_model* model, const dt_value* row, const char* label,
                                 double* probability) {
    return guarded([&] {
        const std::uint32_t wanted = model->predictor.label_named(label);
        *probability = model->given(row).probabilities()[wanted];
    });
}

dt_status dt_predict_probabilities(dt_model* model, const dt_value* row,
                                   const double** probabilities) {
    return guarded([&] { *probabilities = model->given(row).probabilities().data(); });
}
