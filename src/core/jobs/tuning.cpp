#include "core/jobs/tuning.hpp"

#include <numeric>

#include "core/base/error.hpp"
#include "core/base/interrupts.hpp"

namespace dt {
namespace {

std::vector<GivenOptions> candidates_of(std::string_view algorithm,
                                        std::span<const std::string> combinations) {
    std::vector<GivenOptions> candidates;
    for (const std::string& options : combinations) {
        check_interrupts();
        candidates.emplace_back(algorithm, options);
    }
    return candidates;
}

// Trials with different losses can be ranked only by the metrics that all have.
Target common_target(std::span<const GivenOptions> candidates, Task task) {
    Target target{{}, {}, task, {}};
    const NumberLoss& first = candidates.front().loss;
    if (std::ranges::all_of(candidates,
                            [&](const GivenOptions& other) { return other.loss.is_like(first); })) {
        target.loss = first;
    }
    return target;
}

} // namespace

Tuning::Tuning(std::vector<SourceColumn> source, const ColumnChoice& choice,
               std::string_view algorithm, const std::vector<std::string>& combinations,
               std::int64_t folds, const std::optional<std::string>& metric)
    : FoldedJob(std::move(source), choice, candidates_of(algorithm, combinations), folds),
      combinations_(combinations), goal_(metric, common_target(candidates(), task())),
      has_default_goal_(!metric) {
    const auto costs_of = [&](const GivenOptions& options) {
        return options.resolve(task()).costs;
    };
    if (goal_.metric() == "cost" && std::ranges::adjacent_find(candidates(), std::not_equal_to(),
                                                               costs_of) != candidates().end()) {
        throw Error(
            Fault::InvalidArgument,
            "the grid varies the costs, so its trials cannot be ranked by the metric \"cost\"",
            "Give the true costs in options, and vary class_weight instead.");
    }
}

// Each result has the accuracy, and then the baseline's.
void Tuning::advise_on_accuracy(std::span<const std::vector<Summary>> results) {
    const auto [worst, best] = std::ranges::minmax_element(
        results, {}, [](const std::vector<Summary>& one) { return one.front().metric.value; });
    const double accuracy = best->front().metric.value;
    if (std::ranges::any_of(candidates(), [&](const GivenOptions& options) {
            return !options.resolve(task()).costs.empty();
        })) {
        notices_.push_back({"the trials are ranked by accuracy, which ignores the costs",
                            "Pass metric => 'cost'."});
    } else if (results.size() > 1 && (is_near_baseline(accuracy, best->back().metric.value) ||
                                      (accuracy < 1 && accuracy == worst->front().metric.value))) {
        notices_.push_back({"accuracy cannot tell the trials apart",
                            "Pass metric => 'log_loss', or for a rare class 'average_precision'."});
    }
}

ResultSet Tuning::conclude(const Target& target, Workers& workers) {
    goal_.find_class(target);
    const auto goal_of = [&](const std::vector<Metric>& metrics) {
        const auto baseline = std::ranges::find(metrics, "baseline_accuracy", &Metric::name);
        return std::vector<Metric>{{goal_.metric(), goal_.value_in(metrics)},
                                   baseline == metrics.end() ? Metric{{}, undefined} : *baseline};
    };
    const std::vector<std::vector<Summary>> results = validate(goal_of, workers);

    if (std::ranges::all_of(results,
                            [](const auto& one) { return std::isnan(one.front().metric.value); })) {
        throw Error(
            Fault::InvalidArgument,
            concat("metric ", in_quotes(goal_.metric()), " is undefined for every combination"),
            goal_.metric() == "auc"
                ? "A fold has an auc only if it holds two classes. Use fewer folds, or log_loss."
                : "Check that the target varies and that the class is predicted, or use another "
                  "metric.");
    }
    if (has_default_goal_ && task() == Task::Classification) {
        advise_on_accuracy(results);
    }
    std::vector<std::size_t> order(results.size());
    std::iota(order.begin(), order.end(), 0);
    const auto merit = [&](std::size_t i) {
        return if_defined(results[i].front().metric.value * goal_.sign());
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
