#include "fuzz/target.hpp"

namespace dt::fuzz {

void give_accessors(std::span<Feature> features, Random& random) {
    using enum Container;
    for (Feature& feature : features) {
        if (feature.part) {
            continue;
        }
        const std::string column = feature.name;
        std::vector<Accessor> accessors{
            {column, Jsonb, {"it's", "a.b"}},
            {column, Json},
            {column, Jsonb, {"n"}, {}, false, 0, true},
            {column, Jsonb, {"tags"}, "-7", true},
            {column, Texts, {}, "sale"},
            {column, Integers, {}, "7", true},
            {column, Tsvector, {}, "a'b"},
            {column, Numbers, {}, {}, false, -1},
            {column, Vector, {}, {}, false, 3},
            {column, Money},
        };
        std::erase_if(accessors, [&](const Accessor& one) { return !one.is_sound(feature.type); });
        if (accessors.empty()) {
            continue;
        }
        const Accessor& chosen = accessors[random.below(accessors.size())];
        for (Feature& same : features) { // with its calendar parts
            if (same.name == column) {
                same.name = chosen.name();
                same.accessor = chosen;
            }
        }
    }
}

} // namespace dt::fuzz
