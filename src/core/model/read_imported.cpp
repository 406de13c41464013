// What format 2 adds to a model that came from another tool.
#include <algorithm>

#include "core/model/imported.hpp"
#include "core/model/read_parts.hpp"

namespace dt {

void read_imported(const ModelPart& root, Model& model) {
    const ModelPart part = root["imported"];
    const auto& names = Imported::weight_names;
    const std::string_view weights = part["weights"].one_of({names[0], names[1], names[2]});
    model.imported = {
        std::string(part["format"].one_of({"lightgbm", "xgboost", "onnx"})),
        static_cast<Imported::Weights>(std::ranges::find(names, weights) - names.begin()),
        part["single_precision"].boolean()};
    if (model.algorithm != "cart" && model.algorithm != "forest" && model.algorithm != "boosting") {
        part.refuse("needs the algorithm cart, forest or boosting");
    }
    if (model.has_single_precision() && !model.is_boosted()) {
        part["single_precision"].refuse("needs a boosted model");
    }
    if (has_covers(model) && !model.is_boosted()) {
        part["weights"].refuse("needs a boosted model");
    }
    const ModelPart features = root["features"];
    for (std::size_t i = 0; i < model.features.size(); ++i) {
        Feature& feature = model.features[i];
        const ModelPart stored = features.at(i);
        if (feature.part || feature.accessor || (feature.ordered && feature.type != Type::Double)) {
            stored.refuse("has neither categories nor the type double precision");
        }
        feature.is_imported = true;
        feature.zero_is_missing =
            stored.has("zero_is_missing") && stored["zero_is_missing"].boolean();
        if (feature.zero_is_missing && !(feature.ordered && model.is_ensemble())) {
            stored["zero_is_missing"].refuse("needs an ordered feature of an ensemble");
        }
    }
}

} // namespace dt
