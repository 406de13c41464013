#include "core/learners/heavy_tails.hpp"

#include <cmath>
#include <numeric>

#include "core/base/text.hpp"
#include "core/engine/memory/histogram_builder.hpp"
#include "core/learners/grow_in_memory.hpp"
#include "core/prune/cost_complexity.hpp"

namespace dt {
namespace {

// Pools the values that lie beyond the bound, on the side that `sign` gives. `tail` lists the rows
// from the outermost inwards. Returns how many were pooled.
std::size_t pool_tail(const Dataset& data, std::span<const Row> tail, double sign,
                      double total_error, Buffer<double>& numbers) {
    const NumberScale& scale = data.schema.numbers;
    const auto beyond = [&, bound = data.numbers[tail.back()]](Row row) {
        return sign * (data.numbers[row] - bound) / scale.spread;
    };
    while (!tail.empty() && beyond(tail.back()) <= 0) {
        tail = tail.first(tail.size() - 1);
    }
    // A value far beyond even the next ones is more likely a mistake than a part of the total.
    const std::size_t most_mistakes = std::clamp<std::size_t>(data.schema.rows / 100, 1, 3);
    constexpr double least_share_of_error = 0.2;
    constexpr double widest_step = 3;
    const double farthest =
        tail.size() > most_mistakes ? widest_step * beyond(tail[most_mistakes]) : HUGE_VAL;
    ExactSum weights(data.schema.real_weight());
    ExactSum distances(2 * data.schema.real_weight());
    ExactSum squares(4 * data.schema.real_weight());
    for (const Row row : tail) {
        const double weight = data.schema.weights.real(data.weight(row));
        weights.add(weight);
        distances.add(weight * std::min(farthest, beyond(row)));
        squares.add(weight * beyond(row) * beyond(row));
    }
    // A capped value is still far out, though it may no longer hold much of the error.
    const bool is_capped = std::isfinite(sign < 0 ? scale.cap.lowest : scale.cap.highest);
    if (tail.size() <= most_mistakes ||
        (!is_capped && squares.value() < least_share_of_error * total_error)) {
        return 0;
    }
    const double mean = distances.value() / weights.value();
    const double pooled =
        data.numbers[tail.back()] + sign * (mean - beyond(tail.back())) * scale.spread;
    for (const Row row : tail) {
        numbers[row] = pooled;
    }
    return tail.size();
}

// Returns the squared error on `data` that pruned trees of `learned` save on rows they did not see.
double held_out_saving(const Dataset& learned, const Dataset& data, const Policy& policy,
                       const Folds& folds, Workers& workers) {
    const GrownTree whole = grow_in_memory(learned, learned.weights, policy, workers);
    Validation validation(PruningPath(whole, policy), data);
    for (std::size_t fold = 0; fold < folds.count(); ++fold) {
        validation.add(grow_in_memory(learned, folds.outside(fold), policy, workers),
                       folds.inside(fold), workers);
    }
    return validation.best().second;
}

} // namespace

std::optional<Dataset> with_pooled_tails(const Dataset& data, std::uint64_t seed, Workers& workers,
                                         std::vector<Notice>& notices) {
    constexpr std::size_t fewest_rows_to_pool = 50;
    constexpr std::size_t fewest_in_tail = 5;
    constexpr double least_saving = 0.05; // It is a share of the squared error.
    const std::size_t rows = data.schema.rows;
    if (rows < fewest_rows_to_pool) {
        return std::nullopt;
    }
    const Options options =
        GivenOptions("auto", R"({"max_leaves": 64})").resolve(data.schema, true);
    const Policy policy(options, data.schema, {});
    const double total_error =
        HistogramBuilder(data, policy.layout, workers).stats(all_cases(data)).squared_error;

    Buffer<Row> order(rows);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](Row row) { return data.numbers[row]; });
    Buffer<double> numbers = data.numbers;
    std::size_t pooled_rows = 0;
    for (const double sign : {-1, 1}) {
        const auto tail = std::span(order).first(1 + std::max(fewest_in_tail, rows / 100));
        pooled_rows += pool_tail(data, tail, sign, total_error, numbers);
        std::ranges::reverse(order);
    }
    if (pooled_rows == 0) {
        return std::nullopt;
    }

    Dataset pooled = data.with_numbers(std::move(numbers));
    const Folds folds(data, 3, seed, workers);
    if (held_out_saving(data, data, policy, folds, workers) >
        held_out_saving(pooled, data, policy, folds, workers) + least_saving * total_error) {
        return std::nullopt;
    }
    notices.push_back(
        {concat("target ", in_quotes(data.schema.target.name), " has a heavy tail, so its ",
                pooled_rows, " most extreme values were replaced by their mean"),
         concat("Its values run from ", data.numbers[order.front()], " to ",
                data.numbers[order.back()],
                ". If some are mistakes, correct or filter those rows.")});
    return pooled;
}

} // namespace dt
