#include "core/evaluate/goal.hpp"

#include <array>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace dt {
namespace {

struct Known {
    std::string_view metric;
    Task task = Task::Classification;
    bool is_loss = false;
    bool is_per_class = false;
};

// The first of each task is its default.
constexpr std::array known_metrics = {
    Known{"accuracy"},
    Known{"balanced_accuracy"},
    Known{"kappa"},
    Known{.metric = "log_loss", .is_loss = true},
    Known{.metric = "brier", .is_loss = true},
    Known{.metric = "cost", .is_loss = true},
    Known{"auc"},
    Known{"average_precision"},
    Known{.metric = "precision", .is_per_class = true},
    Known{.metric = "recall", .is_per_class = true},
    Known{.metric = "f1", .is_per_class = true},
    Known{.metric = "rmse", .task = Task::Regression, .is_loss = true},
    Known{.metric = "mae", .task = Task::Regression, .is_loss = true},
    Known{"r2", Task::Regression},
    Known{"coverage", Task::Regression},
};

Known metric_named(const std::optional<std::string>& name, const Target& target) {
    const Task task = target.task;
    std::vector<std::string> names;
    if (const std::string_view own = target.loss.metric(); !target.loss.is_squared()) {
        if (!name || own == lower_ascii(*name)) {
            return {own, task, true};
        }
        names.resize(own == "mae" ? 0 : 1, std::string(own));
    }
    for (const Known& known : known_metrics) {
        if (known.task == task && (!name || known.metric == lower_ascii(*name))) {
            return known;
        }
        if (known.task == task) {
            names.emplace_back(known.metric);
        }
    }
    throw Error(
        Fault::InvalidArgument,
        concat("unknown metric ", in_quotes(name.value()), " for ",
               task == Task::Regression ? "a regression" : "a classification"),
        concat(suggest(name.value(), names), " The metrics are ", joined(names, ", "), "."));
}

} // namespace

Goal::Goal(const std::optional<std::string>& name, const Target& target) {
    const std::size_t colon = name ? name->find(':') : std::string::npos;
    const Known known =
        metric_named(name ? std::optional(name->substr(0, colon)) : std::nullopt, target);
    metric_ = known.metric;
    is_loss_ = known.is_loss;
    if (name && colon != std::string::npos) {
        class_name_ = name->substr(colon + 1);
    }
    if (class_name_ && !known.is_per_class) {
        throw Error(Fault::InvalidArgument,
                    concat("metric ", in_quotes(metric_), " takes no class"),
                    "Only precision, recall and f1 do.");
    }
}

void Goal::find_class(const Target& target) {
    label_ = class_name_ ? target.label_named(*class_name_) : std::nullopt;
    if (class_name_ && !label_) {
        throw Error(
            Fault::InvalidArgument,
            concat("the metric names the class ", in_quotes(*class_name_), ", which no row has"),
            concat("The classes are ", quoted_list(target.classes), "."));
    }
}

double Goal::value_in(std::span<const Metric> metrics) const {
    Moments over_classes;
    for (const Metric& metric : metrics) {
        if (metric.name == metric_ && (!label_ || metric.label == label_)) {
            // Ignoring a class must not raise the mean precision.
            const bool is_ignored =
                !label_ && metric.name == "precision" && std::isnan(metric.value);
            over_classes.add(is_ignored ? 0 : metric.value);
        }
    }
    return over_classes.average();
}

} // namespace dt
