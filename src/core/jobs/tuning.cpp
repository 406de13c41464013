#include "core/jobs/tuning.hpp"

#include <array>
#include <numeric>

#include "core/base/error.hpp"
#include "core/base/interrupts.hpp"

namespace dt {
namespace {

using Goal = Tuning::Goal;

// The first goal of each task is its default.
constexpr std::array goals = {
    Goal{"accuracy", Task::Classification},
    Goal{"kappa", Task::Classification},
    Goal{.metric = "log_loss", .task = Task::Classification, .is_loss = true},
    Goal{"auc", Task::Classification},
    Goal{.metric = "precision", .task = Task::Classification, .is_per_class = true},
    Goal{.metric = "recall", .task = Task::Classification, .is_per_class = true},
    Goal{.metric = "f1", .task = Task::Classification, .is_per_class = true},
    Goal{.metric = "rmse", .task = Task::Regression, .is_loss = true},
    Goal{.metric = "mae", .task = Task::Regression, .is_loss = true},
    Goal{"r2", Task::Regression},
};

Goal goal_named(const std::optional<std::string>& name, Task task) {
    std::vector<std::string> names;
    for (const Goal& goal : goals) {
        if (goal.task == task && (!name || goal.metric == lower_ascii(*name))) {
            return goal;
        }
        if (goal.task == task) {
            names.emplace_back(goal.metric);
        }
    }
    throw Error(Fault::InvalidArgument,
                concat("unknown metric ", in_quotes(*name), " for tuning ",
                       task == Task::Regression ? "a regression" : "a classification"),
                concat(suggest(*name, names), " The metrics are ", joined(names, ", "), "."));
}

std::vector<GivenOptions> candidates_of(std::string_view algorithm,
                                        std::span<const std::string> combinations) {
    std::vector<GivenOptions> candidates;
    for (const std::string& options : combinations) {
        check_interrupts();
        candidates.emplace_back(algorithm, options);
    }
    return candidates;
}

} // namespace

Tuning::Tuning(std::vector<SourceColumn> source, const ColumnChoice& choice,
               std::string_view algorithm, const std::vector<std::string>& combinations,
               std::int64_t folds, const std::optional<std::string>& metric)
    : FoldedJob(std::move(source), choice, candidates_of(algorithm, combinations), folds),
      combinations_(combinations) {
    const std::size_t colon = metric ? metric->find(':') : std::string::npos;
    goal_ = goal_named(metric ? std::optional(metric->substr(0, colon)) : std::nullopt, task());
    if (colon != std::string::npos) {
        class_name_ = metric->substr(colon + 1);
    }
    if (class_name_ && !goal_.is_per_class) {
        throw Error(Fault::InvalidArgument,
                    concat("metric ", in_quotes(goal_.metric), " takes no class"),
                    "Only precision, recall and f1 do.");
    }
}

ResultSet Tuning::conclude(const Target& target, Workers& workers) {
    const std::optional<std::uint32_t> label =
        class_name_ ? target.label_named(*class_name_) : std::nullopt;
    if (class_name_ && !label) {
        throw Error(
            Fault::InvalidArgument,
            concat("the metric names the class ", in_quotes(*class_name_), ", which no row has"),
            concat("The classes are ", quoted_list(target.classes), "."));
    }
    const auto goal_of = [&](const std::vector<Metric>& metrics) {
        Moments over_classes;
        for (const Metric& metric : metrics) {
            if (metric.name == goal_.metric && (!label || metric.label == label)) {
                // Ignoring a class must not raise the mean precision.
                const bool is_ignored =
                    !label && metric.name == "precision" && std::isnan(metric.value);
                over_classes.add(is_ignored ? 0 : metric.value);
            }
        }
        return std::vector<Metric>{{goal_.metric, over_classes.average()}};
    };
    const std::vector<std::vector<Summary>> results = validate(goal_of, workers);

    if (std::ranges::all_of(results,
                            [](const auto& one) { return std::isnan(one.front().metric.value); })) {
        throw Error(
            Fault::InvalidArgument,
            concat("metric ", in_quotes(goal_.metric), " is undefined for every combination"),
            goal_.metric == "auc"
                ? "A fold has an auc only if it holds two classes. Use fewer folds, or log_loss."
                : "Check that the target varies and that the class is predicted, or use another "
                  "metric.");
    }
    std::vector<std::size_t> order(results.size());
    std::iota(order.begin(), order.end(), 0);
    const auto merit = [&](std::size_t i) {
        return if_defined(results[i].front().metric.value * (goal_.is_loss ? -1 : 1));
    };
    std::ranges::stable_sort(order, std::greater(), merit);
    ResultSet result_set;
    for (const std::size_t i : order) {
        const auto& [metric, stddev] = results[i].front();
        result_set.add_row(combinations_[i], if_defined(metric.value), if_defined(stddev));
    }
    return result_set;
}

} // namespace dt
