// The key "from" of a feature, which format 2 adds.
#include "core/base/limits.hpp"
#include "core/model/read_parts.hpp"

namespace dt {

Accessor read_accessor(const ModelPart& part, const Feature& feature) {
    const auto container =
        std::ranges::find(container_names, part["container"].text()) - container_names.begin();
    Accessor accessor{std::string(part["column"].text()), static_cast<Container>(container)};
    for (std::size_t i = 0;
         is_json(accessor.container) && i < part["path"].size(0, limits::path_keys); ++i) {
        accessor.path.emplace_back(part["path"].at(i).text());
    }
    accessor.is_bare = part.has("bare_element");
    if (accessor.is_bare || part.has("element")) {
        accessor.element = part[accessor.is_bare ? "bare_element" : "element"].text();
    }
    if (has_positions(accessor.container)) {
        accessor.position =
            static_cast<std::int32_t>(part["position"].number(INT32_MIN, INT32_MAX));
    }
    accessor.is_mixed = part.has("mixed") && part["mixed"].boolean();
    if (!accessor.is_sound(feature.type) || accessor.name() != feature.name) {
        part.refuse("does not fit the feature's name and type");
    }
    return accessor;
}

} // namespace dt
