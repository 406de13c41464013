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

} // namespace dt
