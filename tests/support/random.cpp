#include "support/random.hpp"

#include <array>
#include <limits>

#include "core/base/text.hpp"

namespace dt::support {
namespace {

class RecipeDraw {
public:
    RecipeDraw(Random& random, const Sample& sample)
        : random_(random), sample_(sample), numbers_(sample.is_regression()) {}

    Recipe draw() {
        recipe_.algorithm =
            numbers_ ? random_.pick(std::array{"cart", "chaid", "auto"})
                     : random_.pick(std::array{"id3", "c4.5", "cart", "chaid", "rules", "auto"});
        is("chaid") ? draw_merging() : draw_tests();
        if (!is("rules")) {
            draw_pruning();
        }
        if (!numbers_) {
            draw_decision();
        }
        word(3, "threshold", {"lower", "midpoint", "observed"});
        value(5, "max_leaves", {"2", "5", "12", "20"});
        value(5, "max_depth", {"1", "4", "6"});
        value(10, "min_split", {"10"});
        value(10, "min_gain", {"0.01"});
        value(4, "seed", {"1", "12345"});
        value(6, random_.one_in(2) ? "categorical" : "ordered", {R"(["x0"])"});
        return recipe_;
    }

    Recipe draw_ensemble() {
        recipe_.algorithm = random_.one_in(2) ? "forest" : "boosting";
        const bool chooses_rounds =
            is("boosting") && sample_.records.size() < 1000 && random_.one_in(3);
        chooses_rounds ? set("learning_rate", "1") : value(1, "trees", {"1", "3", "9"});
        word(4, "unseen", {"missing", "typical"});
        value(2, "subsample", {"0.05", "0.7"});
        value(2, "feature_fraction", {"0.3", "1"});
        value(3, "max_leaves", {"2", "12", "50"});
        value(3, "min_leaf", {"1", "5"});
        value(3, "max_bins", {"0", "16"});
        value(4, "seed", {"1", "12345"});
        value(6, random_.one_in(2) ? "categorical" : "ordered", {R"(["x0"])"});
        if (is("boosting")) {
            if (!chooses_rounds) {
                value(2, "learning_rate", {"0.5", "1"});
            }
            value(3, "node_feature_fraction", {"0.5"});
            value(3, "random_thresholds", {"true"});
            value(3, "l2", {"2"});
        }
        if (!numbers_) {
            draw_decision();
        }
        return recipe_;
    }

private:
    using Texts = std::initializer_list<const char*>;

    [[nodiscard]] bool is(std::string_view algorithm) const {
        return recipe_.algorithm == algorithm;
    }
    void set(std::string_view name, const std::string& json) {
        recipe_ = recipe_.with(concat("\"", name, "\": ", json));
    }

    // These set an option one time in `odds`. A word is returned, or nothing if none was set.
    void value(std::size_t odds, std::string_view name, Texts values) {
        if (random_.one_in(odds)) {
            set(name, random_.pick(values));
        }
    }
    std::string word(std::size_t odds, std::string_view name, Texts words) {
        std::string chosen = random_.one_in(odds) ? random_.pick(words) : "";
        if (!chosen.empty()) {
            set(name, concat("\"", chosen, "\""));
        }
        return chosen;
    }

    void draw_merging() {
        value(1, "min_leaf", {"1", "2", "5", "20"});
        if (random_.one_in(2)) {
            set("exhaustive", "true");
        } else {
            value(2, "alpha_merge", {"0.001", "0.5", "1"});
        }
        value(2, "alpha_split", {"0.5", "1"});
    }

    void draw_tests() {
        if (!numbers_) {
            word(3, "criterion", {"gain", "gain_ratio", "gini"});
        }
        value(3, "min_leaf", {"1", "2", "3", "5"});
        if (!is("rules") && !random_.one_in(3)) {
            missing_ = word(1, "missing", {"fractional", "learned", "surrogate", "drop"});
        }
        missing_ == "surrogate" ? word(1, "categories", {"binary"})
                                : word(2, "categories", {"multiway", "binary", "grouped"});
    }

    void draw_pruning() {
        const std::string prune = word(
            2, "prune", {"none", numbers_ ? "none" : "error", "cost_complexity", "reduced_error"});
        if (prune == "error" || (prune.empty() && is("c4.5"))) {
            value(3, "prune_confidence", {"0.05", "0.4"});
            value(3, "subtree_raising", {"false"});
        } else if (prune == "cost_complexity" || (prune.empty() && is("cart"))) {
            value(2, "cp", {"0", "0.001", "0.02"});
        }
    }

    void draw_decision() {
        const auto some_class = [&] {
            return concat("\"", random_.pick(sample_.records).target.text, "\"");
        };
        const std::string first = some_class();
        const std::string second = some_class();
        if (random_.one_in(4)) {
            const double weight = random_.pick(std::array{0.1, 3.0, 50.0});
            set("class_weight",
                random_.one_in(2) ? R"("balanced")" : concat("{", first, ": ", weight, "}"));
        }
        if (first != second && random_.one_in(3)) {
            const double cost = random_.pick(std::array{0.0, 0.5, 4.0, 100.0});
            set("costs", concat("{", first, ": {", second, ": ", cost, "}}"));
        }
    }

    Random& random_;
    const Sample& sample_;
    bool numbers_;
    Recipe recipe_;
    std::string missing_;
};

// Whole numbers make ties, and a far origin tests the precision of sums.
void make_target_numeric(Random& random, Sample& sample) {
    const double jitter = random.pick(std::array{0.0, 1.0});
    const double unit = random.pick(std::array{1.0, 1.0, -1e-3, 1e6});
    const double origin = random.pick(std::array{0.0, 0.0, -1.0, 1e5});
    sample.target_type = Type::Double;
    for (Record& record : sample.records) {
        const double level = std::stod(record.target.text.substr(1));
        record.target = unit * (origin + level + jitter * random.fraction());
    }
}

} // namespace

Recipe recipe_without_bins(Random& random, const Sample& sample) {
    return RecipeDraw(random, sample).draw();
}

Recipe random_recipe(Random& random, const Sample& sample) {
    const Recipe recipe = recipe_without_bins(random, sample);
    const int bins = random.pick(std::array{0, 0, 0, 2, 16, 255});
    return recipe.with(concat(R"("max_bins": )", bins));
}

Recipe random_ensemble(Random& random, const Sample& sample) {
    return RecipeDraw(random, sample).draw_ensemble();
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
    if (shape.numbers && random.one_in(4)) {
        make_target_numeric(random, sample);
    }
    // Twins reach even the smallest nodes together, where sparse tables must add them up.
    for (std::size_t left = random.one_in(2) ? sample.records.size() / 4 : 0; left > 0; --left) {
        const Record twin = random.pick(sample.records);
        sample.records[random.below(sample.records.size())] = twin;
    }
    return sample;
}

std::vector<Datum> random_row(Random& random, const Sample& sample) {
    std::vector<Datum> values;
    for (std::size_t i = 0; i < sample.types.size(); ++i) {
        const Type type = sample.types[i];
        const Datum novel = nth_value(type, type == Type::Boolean ? 0 : random.below(2000));
        values.push_back(random.one_in(4)   ? Datum()
                         : random.one_in(4) ? novel
                                            : random.pick(sample.records).values[i]);
    }
    return values;
}

} // namespace dt::support
