#include "core/learners/interval.hpp"

#include <set>
#include <tuple>

#include "core/base/error.hpp"
#include "core/engine/memory/memory_engine.hpp"
#include "core/learners/held_out_models.hpp"
#include "core/learners/learner.hpp"
#include "core/model/importance.hpp"

namespace dt {
namespace {

struct Miss {
    Row row;
    double predicted;
    double size; // the actual less the predicted number; later, as a multiple of the spread
    double weight;
};

// Their order does not depend on that of the rows.
Buffer<Miss> held_out_misses(const Dataset& data, const RowDraws& draws, const Options& options,
                             Workers& workers) {
    Buffer<Miss> misses;
    for_each_held_out_model(
        data, draws, options, workers, [&](const Model& model, std::span<const Side> sides) {
            const Predictor predictor(model);
            Prediction prediction(predictor);
            for (Row row = 0; row < sides.size(); ++row) {
                workers.checkpoint();
                if (sides[row] == Side::HeldOut) {
                    load_row(predictor, data, row, prediction);
                    const double predicted = prediction.value();
                    misses.push_back({row, predicted, data.actual_number(row) - predicted,
                                      data.schema.weights.real(data.weight(row))});
                }
            }
        });
    std::ranges::sort(misses, {}, [](const Miss& miss) {
        return std::tuple(miss.predicted, miss.size, miss.weight);
    });
    return misses;
}

// Returns their sizes in ascending order, each with its share of the weight.
std::vector<WeightedPosition> shares_of(std::span<const Miss> misses, bool are_absolute) {
    double total = 0;
    std::vector<WeightedPosition> shares;
    shares.reserve(misses.size());
    for (const Miss& miss : misses) {
        shares.push_back({are_absolute ? std::abs(miss.size) : miss.size, miss.weight});
        total += miss.weight;
    }
    for (WeightedPosition& share : shares) {
        share.weight /= total;
    }
    std::ranges::stable_sort(shares, {}, &WeightedPosition::position);
    return shares;
}

double share_below(std::span<const WeightedPosition> shares, double size) {
    double below = 0;
    for (const auto& [position, share] : shares) {
        below += position < size ? share : 0;
    }
    return below;
}

// Each knot has about a tenth of the misses, which are in the order of their predictions.
void add_knots(Interval& interval, std::span<const Miss> misses, double least_spread) {
    constexpr std::size_t fewest = 150;
    const std::size_t size = std::max(fewest, misses.size() / 12);
    const double share = std::min(interval.coverage, 0.85);
    least_spread = std::max(least_spread, quantile_of(shares_of(misses, true), share) / 100);
    while (!misses.empty()) {
        // Equal predictions stay together.
        const double last = misses[std::min(size, misses.size()) - 1].predicted;
        std::size_t count =
            std::ranges::upper_bound(misses, last, {}, &Miss::predicted) - misses.begin();
        count = misses.size() - count < size / 2 ? misses.size() : count;
        interval.knots.push_back(misses[count / 2].predicted);
        interval.spreads.push_back(
            std::max(least_spread, quantile_of(shares_of(misses.first(count), true), share)));
        misses = misses.subspan(count);
    }
}

// Every prediction needs the columns that the interval tests, so one that the tree does not test
// must clearly help. An ensemble has inputs only for what its trees test, which is nearly all.
Model learn_on_few_features(const Model& model, const Schema& schema, Engine& engine,
                            Options options, Workers& workers) {
    std::vector<Notice> ignored;
    const auto learn_on = [&](std::vector<bool> features) {
        options.allowed_features = std::move(features);
        return learn(engine, options, workers, ignored);
    };
    std::vector<bool> chosen = tested_features_of(model);
    Model plain = learn_on(chosen);
    if (model.is_ensemble()) {
        return plain;
    }
    std::vector<bool> all;
    for (const Domain& domain : schema.domains) {
        all.push_back(domain.feature.use == Feature::Use::Splits);
    }
    const Model wide = learn_on(std::move(all));
    if (!wide.score || !plain.score || wide.score->value > 0.93 * plain.score->value) {
        return plain;
    }
    for (std::size_t i = 0; const double share : gain_importance(wide)) {
        chosen[i] = chosen[i] || share > 0.1;
        ++i;
    }
    return learn_on(std::move(chosen));
}

// Boosting learns the misses' sizes from the features.
std::optional<Model> learn_sizes(const Model& model, const Dataset& data,
                                 std::span<const Miss> misses, std::uint64_t seed,
                                 Workers& workers) {
    constexpr std::size_t fewest = 300;
    // The rows of a group were drawn together, and the times are all late.
    Schema schema = data.schema;
    if (const std::optional<std::size_t> time = schema.feature_for(Feature::Use::Times)) {
        schema.domains[*time].feature.use = Feature::Use::Splits;
    }
    schema.target.loss = {NumberLoss::Kind::Gamma};
    schema.numbers = scale_for(std::array{0.05, 1.0, 3.0}, {}, schema.weights);
    schema.numbers.variance = 0.2 * std::pow(schema.numbers.centre / schema.numbers.spread, 2);
    Chunk rows(schema, !data.weights.empty(), misses.size());
    std::set<Code> groups;
    for (const Miss& miss : misses) {
        // A wild miss must not widen the range of all rows like it.
        rows.set_number(copy_row(data, miss.row, rows), std::clamp(std::abs(miss.size), 0.05, 3.0));
        const std::optional<std::size_t> group = schema.feature_for(Feature::Use::Groups);
        groups.insert(group ? data.columns[*group][miss.row] : groups.size() % fewest);
    }
    if (misses.size() < fewest || groups.size() < 20) {
        return std::nullopt;
    }
    MemoryEngine engine(rows.data());
    Options options =
        GivenOptions("boosting", R"({"loss": "gamma", "trees": 80, "early_stopping": 15,
        "validation_fraction": 0.25, "max_leaves": 5, "min_leaf": 30, "l2": 10})")
            .resolve(schema, true);
    options.seed = seed;
    return learn_on_few_features(model, data.schema, engine, options, workers);
}

// Returns the share of the misses to leave below the range, which makes it shortest.
double best_share_below(std::span<const Miss> misses, double coverage) {
    constexpr int steps = 10;
    const std::vector<WeightedPosition> shares = shares_of(misses, false);
    std::tuple best{HUGE_VAL, 0, 0.0};
    for (int step = 1; step < steps; ++step) {
        const double below = (1 - coverage) * step / steps;
        const double width = std::max(0.0, quantile_of(shares, below + coverage)) -
                             std::min(0.0, quantile_of(shares, below));
        best = std::min(best, {width, std::abs(2 * step - steps), below});
    }
    return std::get<2>(best);
}

// With so few misses, a new one would too often be the largest.
void check_enough(std::size_t misses, const RowDraws& draws, double coverage,
                  std::vector<Notice>& notices) {
    const double needed = std::ceil(2 / (1 - coverage) - 1 - 1e-9);
    if (const std::size_t groups = draws.blocks() != nullptr ? draws.blocks()->group_count() : 0;
        groups > 0 && static_cast<double>(groups) < needed) {
        notices.push_back(
            {concat("an interval of ", coverage, " needs ", needed, " groups, but there are only ",
                    groups, ", so it may cover less of a new group"),
             "Train on more groups, or ask for a lower coverage."});
    }
    if (static_cast<double>(misses) < needed) {
        throw Error(Fault::NoData,
                    concat("an interval of ", coverage, " needs ", needed,
                           " held-out rows, but there are only ", misses),
                    "Train on more rows, or ask for a lower coverage.");
    }
}

} // namespace

Interval learn_interval(const Model& model, const Dataset& data, const Options& options,
                        Workers& workers, std::vector<Notice>& notices) {
    const RowDraws draws(data, options.seed, workers);
    Buffer<Miss> misses = held_out_misses(data, draws, options, workers);
    check_enough(misses.size(), draws, options.interval, notices);
    Interval interval;
    interval.coverage = options.interval;
    interval.is_nonnegative = std::ranges::min(data.numbers) >= 0;
    add_knots(interval, misses, 1e-9 * data.schema.numbers.spread);
    for (Miss& miss : misses) {
        miss.size /= interval.spread_at(miss.predicted);
    }

    constexpr std::uint64_t purpose = 0x1E7E; // It only has to differ from the other draws'.
    const auto others = std::stable_partition(misses.begin(), misses.end(), [&](const Miss& miss) {
        return draws.fraction(miss.row, purpose) < 0.5;
    });
    const std::span<Miss> first_half(misses.begin(), others);
    const std::span<Miss> second_half(others, misses.end());
    const bool can_halve = static_cast<double>(second_half.size()) * (1 - options.interval) >= 20;
    std::optional<Model> sizes = can_halve && (model.depth() > 0 || !model.is_ensemble())
                                     ? learn_sizes(model, data, first_half, options.seed, workers)
                                     : std::nullopt;
    double below = (1 - options.interval) / 2;
    if (sizes) {
        const Predictor predictor(*sizes);
        Prediction prediction(predictor);
        for (Miss& miss : misses) {
            workers.checkpoint();
            load_row(predictor, data, miss.row, prediction);
            miss.size /= prediction.value() / std::exp(sizes->base.front());
        }
        below = best_share_below(first_half, options.interval);
    }

    // A new row is one more among the misses, so each end goes half a row further out.
    const std::vector<WeightedPosition> shares = shares_of(sizes ? second_half : misses, false);
    const double half_row = 0.5 / static_cast<double>(shares.size());
    constexpr double margin = 1 + 1e-6; // It keeps a miss that is on an end inside, after rounding.
    interval.low = std::min(0.0, to_digits(margin * quantile_of(shares, below - half_row), 9));
    // Where many misses equal the lower end, as for a target that is often 0, fewer lie below it.
    below = std::min(below, half_row + share_below(shares, interval.low));
    interval.high = std::max(
        0.0, to_digits(margin * quantile_of(shares, below + options.interval + half_row), 9));
    interval.trees = sizes ? std::move(sizes->trees) : std::vector<Tree>();
    return interval;
}

} // namespace dt
