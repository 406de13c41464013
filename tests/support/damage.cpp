#include "support/damage.hpp"

#include <array>

namespace dt::support {

nlohmann::json& random_part(Random& random, nlohmann::json& whole) {
    nlohmann::json* part = &whole;
    while (part->is_structured() && !part->empty() && (part == &whole || !random.one_in(8))) {
        part = &*std::next(part->begin(), static_cast<int>(random.below(part->size())));
    }
    return *part;
}

void damage(Random& random, nlohmann::json& model) {
    static const nlohmann::json oddities =
        nlohmann::json::parse(R"([null, null, true, false, 0, 1, 2, 3, -1, 0.5,
        1e-320, 1e-30, 1e30, 1e100, 1e308, 4294967296, 9223372036854775807,
        -9223372036854775808, 18446744073709551615, "", "0.5", "NaN", "-infinity", "v1", "integer", "text", "date",
        "uuid", "boolean", "error", [], [], [0], [1], [0, 0], [0, 1], {}, {"0": 1}])");
    const char* body = model.contains("rules") ? "rules" : "trees";
    const char* section = random.pick(std::array{body, body, body, "features", "decision", ""});
    nlohmann::json& scope = model.contains(section) ? model[section] : model;
    nlohmann::json& part = random_part(random, scope);
    if (part.is_structured() && !part.empty() && random.one_in(2)) {
        part.erase(std::next(part.begin(), static_cast<int>(random.below(part.size()))));
    } else if (part.is_number_unsigned() && random.one_in(2)) {
        part = part.get<std::uint64_t>() + random.below(3) - 1;
    } else {
        nlohmann::json other =
            random.one_in(4) ? random_part(random, scope) : oddities[random.below(oddities.size())];
        part = std::move(other);
    }
}

} // namespace dt::support
