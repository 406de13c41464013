#pragma once

#include "abi/accessors.hpp"
#include "abi/boundary.hpp"
#include "abi/model.h"
#include "core/predict/compiled_model.hpp"
#include "core/predict/near_keys.hpp"
#include "core/render/explanation.hpp"

struct dt_model final : dt_object {
    explicit dt_model(dt::ModelCompiler& compiler) : dt_model(compiler.bytes(), compiler) {}

    dt::SharedModel shared;
    const dt::Model& model = shared->model;
    const dt::Predictor& predictor = shared->predictor;
    dt::Prediction prediction{predictor};
    std::optional<dt::Explainer> explainer; // made when first needed
    std::optional<dt::NearKeys> near_keys;  // likewise
    std::vector<const char*> classes;
    std::vector<const char*> feature_names;
    std::vector<dt_feature> inputs;
    dt::abi::Accessors accessors;
    dt_model_info info{};

private:
    dt_model(std::size_t bytes, dt::ModelCompiler& compiler);
};

struct dt_kept_model final : dt_object {
    explicit dt_kept_model(dt::SharedModel model) : shared(std::move(model)) {}

    dt::SharedModel shared;
};
