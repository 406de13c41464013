#include "core/data/leaks.hpp"

#include "core/data/row_hash.hpp"

namespace dt {
namespace {

constexpr std::uint64_t fewest_rows = 200;
constexpr std::size_t most_cells = std::size_t{1} << 20;

// The rows' outcomes for each value of a feature: the count of each class, or the moments of a
// number. The sums are whole, so the rows' order has no effect.
class Tally {
public:
    Tally(std::size_t values, std::size_t classes)
        : classes_(classes), width_(1 + (classes > 0 ? classes : 2)), cells_(values * width_, 0) {}

    void add(const Dataset& data, const CodeColumn& column) {
        constexpr double steps = 1 << 15;
        for (Row row = 0; row < data.schema.rows; ++row) {
            Amount* cells = &cells_[column[row] * width_];
            ++cells[0];
            if (classes_ > 0) {
                ++cells[1 + data.labels[row]];
                continue;
            }
            const auto number =
                static_cast<Amount>(steps * data.schema.numbers.scaled(data.numbers[row]));
            cells[1] += number;
            cells[2] += number * number;
        }
    }

    // Joins neighbouring values into so many. The last value, the unknown, stays apart.
    [[nodiscard]] Tally coarsened(std::size_t count) const {
        Tally coarse(count + 1, classes_);
        for (std::size_t value = 0; value < values(); ++value) {
            const std::size_t into = value + 1 == values() ? count : value * count / (values() - 1);
            for (std::size_t i = 0; i < width_; ++i) {
                coarse.cells_[into * width_ + i] += cells_[value * width_ + i];
            }
        }
        return coarse;
    }

    // It is 1 if any two rows of a value have the same outcome, and 0 if they differ as any two
    // rows do. A row that is alone with its value counts as differing so.
    [[nodiscard]] double agreement() const {
        std::vector<Amount> all(width_);
        for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
            all[cell % width_] += cells_[cell];
        }
        const double overall = disagreement(all.data());
        double within = 0;
        for (std::size_t value = 0; value < values(); ++value) {
            const Amount* cells = &cells_[value * width_];
            within +=
                static_cast<double>(cells[0]) * (cells[0] > 1 ? disagreement(cells) : overall);
        }
        return overall > 0 ? 1 - within / static_cast<double>(all[0]) / overall : 0;
    }

    // The chance that two rows have the same value.
    [[nodiscard]] double collision(std::uint64_t rows) const {
        double chance = 0;
        for (std::size_t value = 0; value < values(); ++value) {
            chance += std::pow(
                static_cast<double>(cells_[value * width_]) / static_cast<double>(rows), 2);
        }
        return chance;
    }

private:
    [[nodiscard]] std::size_t values() const { return cells_.size() / width_; }

    // It is the Gini impurity or the variance, without the bias of few rows.
    [[nodiscard]] double disagreement(const Amount* cells) const {
        const auto rows = static_cast<double>(cells[0]);
        double impurity = classes_ > 0 ? 1 : static_cast<double>(cells[2]) / rows;
        for (std::size_t i = 1; i <= std::max<std::size_t>(1, classes_); ++i) {
            impurity -= std::pow(static_cast<double>(cells[i]) / rows, 2);
        }
        return impurity * rows / (rows - 1);
    }

    std::size_t classes_;
    std::size_t width_;
    Buffer<Amount> cells_;
};

struct Suspicion {
    bool names_entities = false;
    bool gives_target = false;
    double collision = 1;
};

// Entities are many values whose rows agree, while those of neighbouring values do not.
Suspicion suspicion_of(const Dataset& data, std::size_t feature) {
    constexpr std::size_t fewest_entities = 50;
    const Domain& domain = data.schema.domains[feature];
    const std::size_t classes = data.schema.target.classes.size();
    if (domain.feature.use == Feature::Use::Groups || domain.feature.part ||
        (domain.levels + 1) * (classes + 3) > std::min(most_cells, memory::available() / 64)) {
        return {};
    }
    Tally tally(domain.levels + 1, classes);
    tally.add(data, data.columns[feature]);
    Suspicion found{.collision = tally.collision(data.schema.rows)};
    if (domain.feature.use == Feature::Use::Times) {
        return found;
    }
    const double agreement = tally.agreement();
    const bool is_ordered = domain.feature.ordered && domain.levels > 0;
    found.names_entities = domain.levels >= fewest_entities && agreement > 0.9 &&
                           (!is_ordered || tally.coarsened(domain.levels / 8).agreement() < 0.5);
    const std::size_t bins = std::min<std::size_t>({domain.levels, data.schema.rows / 10, 255});
    found.gives_target = !found.names_entities &&
                         (is_ordered ? tally.coarsened(bins).agreement() : agreement) > 0.97;
    return found;
}

// A large table is sampled by its rows' hashes, which keeps the copies of a row together.
double share_of_repeats(const Dataset& data, const Workers& workers) {
    const std::uint64_t one_in = 1 + data.schema.rows / 20'000;
    Buffer<std::uint64_t> hashes;
    for (Row row = 0; row < data.schema.rows; ++row) {
        workers.checkpoint();
        if (const std::uint64_t hash = row_hash(data, row, 0); hash % one_in == 0) {
            hashes.push_back(hash);
        }
    }
    std::ranges::sort(hashes);
    const auto repeats =
        static_cast<double>(hashes.end() - std::unique(hashes.begin(), hashes.end()));
    return repeats / static_cast<double>(std::max<std::size_t>(1, hashes.size()));
}

// Bytewise order suits only times of one length that start with their year.
void advise_on_text_times(const Schema& schema, std::vector<Notice>& notices) {
    const std::optional<std::size_t> time = schema.feature_for(Feature::Use::Times);
    if (!time || schema.domains[*time].feature.type == Type::Enum) {
        return;
    }
    const Feature& feature = schema.domains[*time].feature;
    const auto may_be_misplaced = [&](const std::string& text) {
        return text.size() != feature.categories.front().size() || text.size() < 4 ||
               text.find_first_not_of("0123456789") < 4;
    };
    if (std::ranges::any_of(feature.categories, may_be_misplaced)) {
        notices.push_back(
            {concat("time column ", in_quotes(feature.name),
                    " is text, so it is taken to run from ", in_quotes(feature.categories.front()),
                    " to ", in_quotes(feature.categories.back()), " in bytewise order"),
             "If that is not the order of time, convert it with to_date in a query."});
    }
}

} // namespace

void advise_on_leaks(const Dataset& data, Workers& workers, std::vector<Notice>& notices) {
    const Schema& schema = data.schema;
    advise_on_text_times(schema, notices);
    if (schema.rows < fewest_rows) {
        return;
    }
    std::vector<Suspicion> found(schema.domains.size());
    workers.run(found.size(),
                [&](std::size_t i, std::size_t) { found[i] = suspicion_of(data, i); });
    const auto name_of = [&](auto suspect) {
        return in_quotes(schema.domains[suspect - found.begin()].feature.name);
    };

    // Where the features have few values, rows repeat by chance, and new rows will do so too.
    auto chance_repeats = static_cast<double>(schema.rows);
    for (const Suspicion& own : found) {
        chance_repeats *= own.collision;
    }
    if (const auto entity = std::ranges::find(found, true, &Suspicion::names_entities);
        entity != found.end() && !schema.has_groups()) {
        notices.push_back(
            {concat("rows with the same ", name_of(entity), " nearly always have the same ",
                    in_quotes(schema.target.name),
                    ", so the score may be too good for new values of it"),
             R"(If several rows describe one customer, device or the like, name its id in the option "group".)"});
    } else if (const double repeats = chance_repeats < 0.05 && !schema.has_groups()
                                          ? share_of_repeats(data, workers)
                                          : 0;
               repeats > 0.3) {
        notices.push_back(
            {concat("about ", std::lround(100 * repeats),
                    "% of the rows repeat another, so the score may be too good for new rows"),
             R"(Remove the copies with SELECT DISTINCT, or name the id that they share in the option "group".)"});
    }
    if (const auto giver = std::ranges::find(found, true, &Suspicion::gives_target);
        giver != found.end() && std::ranges::count(schema.domains, false, [](const Domain& domain) {
                                    return domain.feature.part.has_value();
                                }) > 2) {
        notices.push_back({concat("column ", name_of(giver), " alone all but gives ",
                                  in_quotes(schema.target.name)),
                           "If it is known only after the outcome, leave it out with exclude."});
    }
}

} // namespace dt
