#include "core/options/monotone.hpp"

#include <set>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace dt {

std::vector<int> monotone_directions(const Options& options, std::span<const Feature> features) {
    std::vector<int> directions(features.size());
    std::set<std::size_t> named;
    for (const auto& [name, direction] : options.monotone) {
        const std::size_t feature = find_feature(features, name);
        if (direction != 0 && !features[feature].ordered) {
            throw Error(Fault::InvalidArgument,
                        concat("option \"monotone\" names the column ", in_quotes(name),
                               ", which has no order"),
                        "Leave it out, or list it in the option \"ordered\".");
        }
        if (!named.insert(feature).second && directions[feature] != direction) {
            throw Error(Fault::InvalidArgument,
                        concat("option \"monotone\" gives the column ",
                               in_quotes(features[feature].name), " two directions"),
                        "Name it once.");
        }
        directions[feature] = direction;
    }
    return directions;
}

std::vector<int> monotone_directions(const Options& options, std::span<const Feature> features,
                                     const Target& target) {
    std::vector<int> directions = monotone_directions(options, features);
    if (target.classes.size() > 2 && std::ranges::count(directions, 0) < std::ssize(directions)) {
        throw Error(Fault::InvalidArgument,
                    concat("option \"monotone\" needs a number or two classes, but the target has ",
                           target.classes.size(), " classes"),
                    "Leave it out, or predict one class against the others.");
    }
    for (int& direction : directions) {
        direction *= target.positive == 1 ? 1 : -1;
    }
    return directions;
}

} // namespace dt
