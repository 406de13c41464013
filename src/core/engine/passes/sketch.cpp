#include "core/engine/passes/sketch.hpp"

#include <numeric>

#include "core/base/wire.hpp"
#include "core/data/identifiers.hpp"
#include "core/data/target_reader.hpp"

namespace dt {

void Sketch::check() const {
    const auto sum_of = [](std::span<const Amount> weights) {
        return std::accumulate(weights.begin(), weights.end(), Amount{0}, sound_sum);
    };
    require_sound(class_weights.size() == outcomes.size() && sum_of(class_weights) <= weight);
    for (const Column& column : columns) {
        require_sound(sum_of(column.ranges.weights) <= weight &&
                      std::ranges::count(column.ranges.weights, 0) == 0);
    }
}

void Sketch::merge(const Sketch& other) {
    other.check();
    weight = sound_sum(weight, other.weight);
    columns.resize(std::max(columns.size(), other.columns.size()));
    for (std::size_t i = 0; i < other.columns.size(); ++i) {
        columns[i].ranges.merge(other.columns[i].ranges);
        columns[i].categories.merge(other.columns[i].categories);
    }
    for (std::size_t id = 0; id < other.outcomes.size(); ++id) {
        const std::uint32_t own_id = outcomes.add(other.outcomes[id]);
        class_weights.resize(outcomes.size(), 0);
        class_weights[own_id] += other.class_weights[id];
    }
    heaviest = std::max(heaviest, other.heaviest);
    extremes.merge(other.extremes);
    first_sum.merge(other.first_sum);
    second_sum.merge(other.second_sum);
}

Sketcher::Sketcher(const RowFormat& format, const SketchPlan& plan)
    : format_(format), plan_(plan), weighers_(format.features.size()) {
    sketch_.first_sum = sketch_.second_sum = ExactSum(plan.bound());
    for (const Feature& feature : format.features) {
        sketch_.columns.push_back({{}, CategorySketch(feature, plan.keeps_all_categories)});
    }
}

void Sketcher::add_number(double number, Amount weight) {
    note_number(number, sketch_.outcomes);
    sketch_.extremes.add({number, plan_.weights.unit.real(weight)});
    if (plan_.sums_numbers) {
        const std::array<double, 2> terms =
            plan_.numbers.terms(*plan_.sums_numbers, plan_.numbers.cap(number));
        if (!(std::abs(terms[0]) <= 1)) {
            refuse_changed_rows();
        }
        sketch_.first_sum.add(plan_.weights.unit.real(weight) * terms[0]);
        sketch_.second_sum.add(plan_.weights.unit.real(weight) * terms[1]);
    }
}

void Sketcher::add_categories(std::size_t feature, const ColumnBatch& batch) {
    try {
        sketch_.columns[feature].categories.append(batch);
    } catch (const memory::Exhausted&) {
        refuse_memory_for_categories(format_.features[feature].name);
    }
}

void Sketcher::append(std::span<const ColumnBatch> batch, const Workers& workers) {
    const BatchLayout layout = format_.layout();
    const ColumnBatch& target = batch[layout.target.value()];
    const RowNumbers numbers(format_.roles());
    weights_.resize(target.rows);
    for (std::size_t row = 0; row < target.rows; ++row) {
        const double weight = numbers.weight(batch, row);
        sketch_.heaviest = std::max(sketch_.heaviest, weight);
        weights_[row] = plan_.weights.amount(plan_.sums_weights ? 0 : weight);
        sketch_.weight = sound_sum(sketch_.weight, weights_[row]);
        if (plan_.sums_weights) {
            sketch_.first_sum.add(std::min(1.0, weight / plan_.weights.heaviest));
        }
        if (format_.target.target.task == Task::Regression) {
            add_number(numbers.target(batch, row), weights_[row]);
        } else {
            const std::uint32_t id = add_class(format_.target, target, row, sketch_.outcomes);
            sketch_.class_weights.resize(sketch_.outcomes.size(), 0);
            sketch_.class_weights[id] += weights_[row];
        }
    }
    for (std::size_t i = 0; i < format_.features.size(); ++i) {
        if (format_.features[i].has_categories()) {
            add_categories(i, batch[i]);
        } else {
            weighers_[i].append(batch[i], format_.features[i].type, weights_, workers);
        }
    }
}

Sketch Sketcher::finish(const Workers& workers) {
    for (std::size_t i = 0; i < weighers_.size(); ++i) {
        sketch_.columns[i].ranges = std::exchange(weighers_[i], {}).finish(workers);
        sketch_.columns[i].categories.settle();
    }
    sketch_.class_weights.resize(sketch_.outcomes.size(), 0);
    return std::move(sketch_);
}

} // namespace dt
