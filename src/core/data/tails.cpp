#include "core/data/tails.hpp"

#include <cfloat>
#include <cmath>
#include <numeric>

#include "core/base/decimal.hpp"
#include "core/base/text.hpp"

namespace dt {

double kurtosis(const Dataset& data, std::uint32_t feature, std::span<const Row> rows) {
    constexpr double of_normal = 3;
    const Domain& domain = data.schema.domains[feature];
    std::vector<double> numbers;
    numbers.reserve(rows.size());
    for (const Row row : rows) {
        if (const Code code = data.columns[feature][row];
            domain.feature.ordered && code < domain.levels) {
            const Key key = domain.lowest_keys[code];
            numbers.push_back(is_floating(domain.feature.type) ? number_of(key)
                                                               : static_cast<double>(key));
        }
    }
    const auto count = static_cast<double>(numbers.size());
    const double mean = std::accumulate(numbers.begin(), numbers.end(), 0.0) / count;
    double squares = 0;
    double fourths = 0;
    for (const double number : numbers) {
        const double square = (number - mean) * (number - mean);
        squares += square;
        fourths += square * square;
    }
    const double result = count * fourths / squares / squares;
    return squares == 0 ? of_normal : std::isfinite(result) ? result : count;
}

std::optional<Key> far_beyond(Key edge, Key other, Type type) {
    constexpr int ranges = 3;
    if (is_floating(type)) {
        const double number = number_of(edge) + ranges * (number_of(edge) - number_of(other));
        const double widest = type == Type::Real ? FLT_MAX : DBL_MAX;
        if (!(std::abs(number) <= widest)) {
            return std::nullopt;
        }
        return key_of(type == Type::Real ? static_cast<float>(number) : number);
    }
    constexpr Key days = 700'000; // PostgreSQL reads any date that is this near to the year 2000.
    const Key widest = type == Type::Integer ? highest_key
                       : type == Type::Date  ? days
                                             : days * 86'400'000'000;
    const Int128 key = edge + ranges * (Int128{edge} - other);
    return type != Type::Time && key > -widest && key < widest
               ? std::optional(static_cast<Key>(key))
               : std::nullopt;
}

std::optional<Key> just_below(Key key, Type type) {
    if (!is_floating(type)) {
        return (type == Type::Time ? key > 0 : far_beyond(key, key, type).has_value())
                   ? std::optional(key - 1)
                   : std::nullopt;
    }
    if (!far_beyond(key, key, type)) {
        return std::nullopt;
    }
    const double share = key == key_of(0) ? 1e-9 : 1e-5 * std::abs(number_of(key));
    const double number =
        to_digits(number_of(key) - (type == Type::Real ? share : std::min(share, 0.5)), 15);
    const Key below = key_of(type == Type::Real ? static_cast<float>(number) : number);
    return below < key ? std::optional(below) : std::nullopt;
}

} // namespace dt
