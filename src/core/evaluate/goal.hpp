// The one metric by which tune ranks its trials, or importance its features.
#pragma once

#include <span>
#include <string>

#include "core/data/feature.hpp"
#include "core/evaluate/metric.hpp"

namespace dt {

class Goal {
public:
    // A name is like "auc", "f1" or "f1:yes". Without one, the goal is the accuracy, or the
    // metric of the target's loss.
    Goal(const std::optional<std::string>& name, const Target& target);

    // It must come before value_in(), and throws if the name has a class that the target lacks.
    void find_class(const Target& target);

    [[nodiscard]] std::string_view metric() const { return metric_; }
    [[nodiscard]] double sign() const { return is_loss_ ? -1 : 1; } // It makes higher better.

    // A metric of each class counts by its mean, unless one class was named.
    [[nodiscard]] double value_in(std::span<const Metric> metrics) const;

private:
    std::string_view metric_;
    bool is_loss_ = false;
    std::optional<std::string> class_name_;
    std::optional<std::uint32_t> label_;
};

// Where a model hardly beats the commonest class, as for a rare one, accuracy is mostly noise.
inline bool is_near_baseline(double accuracy, double baseline) {
    return baseline < 1 && 1 - accuracy > 0.9 * (1 - baseline);
}

} // namespace dt
