#include "core/render/list_features.hpp"

namespace dt {

ResultSet list_features(const Model& model) {
    ResultSet rows;
    for (const Feature& feature : model.features) {
        if (!feature.part) {
            rows.add_row(feature.name, feature.column_name(), std::string(type_name(feature.type)));
        }
    }
    return rows;
}

} // namespace dt
