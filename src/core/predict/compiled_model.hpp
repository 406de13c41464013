// A model with its predictor. A job shares it, since the host's cache may drop it meanwhile.
#pragma once

#include <memory>

#include "core/predict/predictor.hpp"

namespace dt {

struct CompiledModel {
    explicit CompiledModel(Model stored) : model(std::move(stored)) {}
    CompiledModel(const CompiledModel&) = delete;
    CompiledModel& operator=(const CompiledModel&) = delete;

    Model model;
    Predictor predictor{model};
};

using SharedModel = std::shared_ptr<const CompiledModel>;

inline SharedModel compile(Model model) {
    return std::make_shared<const CompiledModel>(std::move(model));
}

} // namespace dt
