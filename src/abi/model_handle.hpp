#pragma once

#include "abi/boundary.hpp"
#include "abi/model.h"
#include "core/model/model_json.hpp"
#include "core/predict/compiled_model.hpp"
#include "core/render/explanation.hpp"

struct dt_model final : dt_object {
    explicit dt_model(const char* json) : shared(dt::compile(dt::read_model(json))) {
        for (const std::string& label : model.target.classes) {
            classes.push_back(label.c_str());
        }
        for (const dt::Feature& feature : model.features) {
            feature_names.push_back(feature.name.c_str());
        }
        for (const std::uint32_t tested : predictor.tested_features()) {
            inputs.push_back({feature_names[tested],
                              static_cast<dt_type>(model.features[tested].column_type())});
        }
        info = {{classes.data(), classes.size()},
                {feature_names.data(), feature_names.size()},
                inputs.data(),
                inputs.size()};
    }

    dt::SharedModel shared;
    const dt::Model& model = shared->model;
    const dt::Predictor& predictor = shared->predictor;
    dt::Prediction prediction{predictor};
    std::optional<dt::Explainer> explainer; // made when first needed
    std::vector<const char*> classes;
    std::vector<const char*> feature_names;
    std::vector<dt_feature> inputs;
    dt_model_info info{};
};
