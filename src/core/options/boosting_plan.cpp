#include "core/options/boosting_plan.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"

namespace dt {

// Small tables gain most from averaging and from small steps, and can afford both. The budgets
// below keep the time of a large table, and the model of many classes, within bounds.
BoostingPlan::BoostingPlan(TableSize size) {
    constexpr double most_runs = 5;
    constexpr double rows_of_all_runs = 500'000;
    constexpr double rows_of_all_trees = 2e8;
    constexpr double most_trees = 10'000;
    constexpr double rounds_to_afford_a_run = 250;

    const auto margins = static_cast<double>(size.classes > 2 ? size.classes : 1);
    const double rows = static_cast<double>(std::max<std::uint64_t>(1, size.rows)) * margins;
    const double affordable_runs =
        std::min(rows_of_all_runs / rows, most_trees / margins / rounds_to_afford_a_run);
    runs = static_cast<std::size_t>(std::clamp(affordable_runs, 1.0, most_runs));
    held_out = runs > 2 ? 1 / most_runs : 0.1;

    // With fewer rounds the steps are longer, so that a run can still go as far.
    constexpr double least_rate = 0.06;
    constexpr double rate_times_rounds = 20;
    const double affordable_rounds =
        std::min(rows_of_all_trees / rows, most_trees / margins / static_cast<double>(runs));
    rounds = static_cast<std::size_t>(
        std::clamp(affordable_rounds, margins == 1 ? 200.0 : 100.0, 1000.0));
    learning_rate =
        to_digits(std::max(least_rate, rate_times_rounds / static_cast<double>(rounds)), 2);

    // Sampling regularises, which a large table needs less than it needs each round to count.
    subsample = size.large ? 1 : 0.8;
    node_feature_fraction =
        size.large || size.features <= 3
            ? 1
            : to_digits(std::max(0.4, 3.0 / static_cast<double>(size.features)), 2);
    // Where events are rare, a leaf needs more rows, and the rows bear fewer leaves.
    min_leaf = std::clamp(std::floor(static_cast<double>(size.rows) / 30), 1.0,
                          std::round(8 * size.dispersion));
    max_leaves =
        static_cast<std::size_t>(std::max(4.0, std::round(31 / std::sqrt(size.dispersion))));
}

std::size_t patience_at(double learning_rate) {
    return static_cast<std::size_t>(std::clamp(2 / learning_rate, 10.0, 200.0));
}

std::vector<std::string> recipes_for(TableSize size) {
    if (!size.can_hold_out) {
        return {"{}"};
    }
    if (size.large) {
        return {"{}", R"({"max_leaves": 127, "node_feature_fraction": 0.6})",
                R"({"max_leaves": 12})"};
    }
    return {"{}", R"({"max_leaves": 12, "learning_rate": 0.08, "random_thresholds": true})",
            R"({"max_leaves": 4, "learning_rate": 0.12})",
            R"({"max_leaves": 63, "learning_rate": 0.08, "random_thresholds": true,
                "node_feature_fraction": 0.7, "min_leaf": 3})"};
}

} // namespace dt
