// What to tell a user about a model that came from another tool.
#pragma once

#include <string>
#include <string_view>

#include "core/model/model.hpp"

namespace dt {

// "LightGBM", "XGBoost" or "ONNX"
std::string_view tool_name(const Imported& imported);

// Whether the nodes' weights are sums of hessians, which XGBoost calls covers.
bool has_covers(const Model& model);

// Throws if the model's file had no weights. The user is what needs them, such as "a picture".
void require_weights(const Model& model, std::string_view user);

// Each is a sentence to append to a hint, or is empty unless the model was imported.
std::string hint_on_feature_names(bool is_imported);
std::string hint_on_target_name(const Model& model);
std::string hint_on_class_names(const Model& model);

} // namespace dt
