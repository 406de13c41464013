#include "support/random.hpp"

#include <array>
#include <limits>

#include "core/base/text.hpp"

namespace dt::support {

const std::vector<Recipe>& recipes() {
    static const std::vector<Recipe> all = {
        {"id3", ""},
        {"id3", R"("criterion": "gini", "threshold": "midpoint", "max_depth": 6)"},
        {"id3", R"("criterion": "gain_ratio", "min_leaf": 3)"},
        {"id3", R"("categories": "grouped", "max_depth": 4)"},
        {"id3", R"("max_leaves": 12, "threshold": "observed")"},
        {"id3", R"("prune": "error", "min_leaf": 2)"},
        {"c4.5", ""},
        {"c4.5", R"("prune": "none", "threshold": "observed")"},
        {"c4.5", R"("subtree_raising": false, "threshold": "midpoint")"},
        {"c4.5", R"("categories": "grouped", "max_depth": 5)"},
        {"c4.5", R"("criterion": "gini", "min_leaf": 5, "prune_confidence": 0.4)"},
        {"c4.5", R"("criterion": "gain", "max_leaves": 20, "min_gain": 0.01)"},
        {"c4.5", R"("categorical": ["x0"], "min_split": 10)"},
        {"c4.5", R"("ordered": ["x0"], "threshold": "midpoint")"},
    };
    return all;
}

Recipe random_recipe(Random& random) {
    const Recipe recipe = random.pick(recipes());
    const int bins = random.pick(std::array{0, 0, 0, 2, 16, 255});
    return recipe.with(concat(R"("max_bins": )", bins));
}

Shape mixed_shape(Random& random) {
    return random.one_in(10) ? big_shape : Shape{};
}

Datum nth_value(Type type, std::size_t index) {
    const auto n = static_cast<std::int64_t>(index);
    constexpr double infinity = std::numeric_limits<double>::infinity();
    switch (type) {
    case Type::Boolean:
        return n;
    case Type::Integer:
        return n == 7 ? lowest_key : n == 8 ? highest_key : 3 * n - 10;
    case Type::Real:
        return static_cast<double>(static_cast<float>(n - 3) / 10);
    case Type::Double:
    case Type::Numeric:
        return n == 7 ? -infinity : n == 8 ? infinity : static_cast<double>(n - 3) / 7;
    case Type::Time:
        return n * 1'234'567;
    case Type::Date:
        return n == 7 ? lowest_key : n == 8 ? highest_key : 1001 * n - 735'000;
    case Type::Timestamp:
    case Type::Timestamptz:
    case Type::Interval:
        return n == 8 ? highest_key : (n - 3) * 50'000'000'001;
    default:
        return n == 2 ? std::string() : concat(n % 5 == 4 ? "\"é\\\n" : "v", n);
    }
}

Type random_type(Random& random) {
    using enum Type;
    return random.pick(std::array{Text, Text, Text, Text, Boolean, Integer, Integer, Real, Double,
                                  Numeric, Date, Time, Timestamp, Timestamptz, Interval});
}

Sample random_sample(Random& random, const Shape& shape) {
    Sample sample;
    std::vector<std::size_t> levels;
    std::vector<std::size_t> nulls_in_100;
    const bool has_nulls = shape.nulls && random.one_in(2);
    for (std::size_t left = random.between(1, shape.most_columns); left > 0; --left) {
        const Type type = sample.types.emplace_back(random_type(random));
        const std::size_t drawn = is_textual(type)
                                      ? random.pick(std::array{1, 2, 3, 3, 5, 5, 9, 30, 300})
                                      : random.pick(std::array{1, 2, 4, 10, 40, 255, 256, 1000});
        levels.push_back(type == Type::Boolean ? 2 : std::min(drawn, shape.most_values));
        nulls_in_100.push_back(has_nulls ? random.pick(std::array{0, 0, 3, 3, 10, 30, 100}) : 0);
    }
    const std::size_t classes = random.between(2, random.one_in(3) ? shape.most_classes : 3);
    const std::size_t noise_in_100 = random.pick(std::array{0, 5, 30});
    const std::size_t first = random.below(levels.size());
    const std::size_t second = random.below(levels.size());
    sample.weighted = shape.weights && random.one_in(3);
    const double heaviest = random.pick(std::array{0.5, 3.0, 10.0});

    sample.records.resize(random.between(shape.fewest_rows, shape.most_rows));
    for (Record& record : sample.records) {
        std::size_t signal = 0;
        for (std::size_t i = 0; i < levels.size(); ++i) {
            const std::size_t index = random.below(levels[i]);
            signal += i == first ? index * classes / levels[i] : 0;
            signal += i == second ? index * 3 / levels[i] : 0;
            const bool is_null = random.below(100) < nulls_in_100[i];
            record.values.push_back(is_null ? Datum() : nth_value(sample.types[i], index));
        }
        const bool is_noise = random.below(100) < noise_in_100;
        record.target = concat("c", is_noise ? random.below(classes) : signal % classes);
        record.weight = sample.weighted ? heaviest * (0.01 + random.fraction()) : 1;
    }
    // Twins reach even the smallest nodes together, where sparse tables must add them up.
    for (std::size_t left = random.one_in(2) ? sample.records.size() / 4 : 0; left > 0; --left) {
        const Record twin = random.pick(sample.records);
        sample.records[random.below(sample.records.size())] = twin;
    }
    return sample;
}

} // namespace dt::support
