#include "core/objective/objective.hpp"

namespace dt {

TargetSummary::TargetSummary(const Schema& schema, bool without_dominant_rows)
    : skips_dominant_rows(without_dominant_rows),
      weights(std::max<std::size_t>(1, schema.target.classes.size())),
      scaled_sum(schema.real_weight()) {}

void TargetSummary::add(const Dataset& data, std::span<const Row> some) {
    const Schema& schema = data.schema;
    rows += some.size();
    for (const Row row : some) {
        if (skips_dominant_rows && data.is_dominant(row)) {
            continue;
        }
        weights[data.labels.empty() ? 0 : data.labels[row]] += data.weight(row);
        if (!data.numbers.empty()) {
            scaled_sum.add(schema.weights.real(data.weight(row)) *
                           schema.numbers.scaled(data.numbers[row]));
        }
    }
}

std::unique_ptr<Objective> make_objective([[maybe_unused]] const Options& options,
                                          const Schema& schema,
                                          const std::vector<double>& class_weights) {
    return schema.target.task == Task::Regression ? squared_error(schema)
                                                  : log_loss(schema, class_weights);
}

} // namespace dt
