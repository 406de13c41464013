#include "core/learn/options/ensemble_defaults.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/json_value.hpp"
#include "core/base/text.hpp"

namespace dt {
namespace {

// A node grows with the classes that it holds, and all trees together must fit one jsonb value.
std::size_t forest_leaves(double trees, TableSize size) {
    const double most_in_a_tree = size.large ? 6000 : 2500;
    constexpr double most_in_all = 600'000;
    const double classes_in_a_leaf =
        std::min(static_cast<double>(size.classes), size.weight / most_in_a_tree);
    const double affordable = most_in_all / trees / std::max(1.0, classes_in_a_leaf / 4);
    return static_cast<std::size_t>(std::clamp(affordable, 2.0, most_in_a_tree));
}

} // namespace

Json ensemble_defaults(Algorithm algorithm, const Json& given, TableSize size) {
    Json values = Json::object();
    if (algorithm == Algorithm::Forest) {
        const auto features = static_cast<double>(std::max<std::size_t>(1, size.features));
        values["max_leaves"] = forest_leaves(given.value("trees", 100.0), size);
        values["feature_fraction"] = to_digits(size.classes > 0 ? 1 / std::sqrt(features) : 0.4, 3);
    } else if (algorithm == Algorithm::Boosting) {
        values["min_leaf"] = static_cast<int>(std::clamp(size.weight / 15, 1.0, 20.0));
    }
    return values;
}

} // namespace dt
