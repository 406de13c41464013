#include "core/model/imported.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace dt {

std::string_view tool_name(const Imported& imported) {
    return imported.format == "lightgbm"  ? "LightGBM"
           : imported.format == "xgboost" ? "XGBoost"
                                          : "ONNX";
}

bool has_covers(const Model& model) {
    return model.imported && model.imported->weights == Imported::Weights::Hessians;
}

void require_weights(const Model& model, std::string_view user) {
    if (!model.has_weights()) {
        throw Error(
            Fault::WrongType,
            concat(user, " needs the nodes' weights, which the model's ",
                   tool_name(*model.imported), " file lacked"),
            R"(Supply them with refresh(model, source, '{"values": false}'), which counts a source's rows into the nodes and changes no prediction.)");
    }
}

std::string hint_on_feature_names(bool is_imported) {
    return is_imported ? R"( The option "features" of import gives the features other names.)" : "";
}

std::string hint_on_target_name(const Model& model) {
    return model.imported ? R"( The option "target" of import names the model's target.)" : "";
}

std::string hint_on_class_names(const Model& model) {
    return model.imported ? R"( The option "classes" of import names the model's classes.)" : "";
}

} // namespace dt
