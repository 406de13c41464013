#include "core/learn/passes/survey.hpp"

#include <numeric>

#include "core/base/wire.hpp"
#include "core/data/target_reader.hpp"

namespace dt {

void Survey::check() const {
    const auto sum_of = [](std::span<const Amount> weights) {
        return std::accumulate(weights.begin(), weights.end(), Amount{0}, sound_sum);
    };
    require_sound(class_weights.size() == outcomes.size() && sum_of(class_weights) <= weight);
    for (const Column& column : columns) {
        require_sound(sum_of(column.ranges.weights) <= weight &&
                      std::ranges::count(column.ranges.weights, 0) == 0);
    }
}

void Survey::merge(const Survey& other) {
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
    lowest = std::min(lowest, other.lowest);
    highest = std::max(highest, other.highest);
    first_sum.merge(other.first_sum);
    second_sum.merge(other.second_sum);
}

Surveyor::Surveyor(const RowFormat& format, const SurveyPlan& plan)
    : format_(format), plan_(plan), weighers_(format.features.size()) {
    survey_.first_sum = survey_.second_sum = ExactSum(plan.bound());
    for (const Feature& feature : format.features) {
        survey_.columns.push_back({{}, CategorySurvey(feature, plan.keeps_all_categories)});
    }
}

void Surveyor::add_number(double number, Amount weight) {
    note_number(number, survey_.outcomes);
    survey_.lowest = std::min(survey_.lowest, number);
    survey_.highest = std::max(survey_.highest, number);
    if (plan_.sums_numbers) {
        const std::array<double, 2> terms = plan_.numbers.terms(*plan_.sums_numbers, number);
        if (!(std::abs(terms[0]) <= 1)) {
            refuse_changed_rows();
        }
        survey_.first_sum.add(plan_.weights.unit.real(weight) * terms[0]);
        survey_.second_sum.add(plan_.weights.unit.real(weight) * terms[1]);
    }
}

void Surveyor::add_categories(std::size_t feature, const ColumnBatch& batch) {
    try {
        survey_.columns[feature].categories.append(batch);
    } catch (const memory::Exhausted&) {
        throw Error(Fault::MemoryLimit,
                    concat("the categories of column ", in_quotes(format_.features[feature].name),
                           " do not fit in the ", memory::size_text(memory::limit()),
                           " that decision_tree.memory_limit allows"),
                    "Leave it out with exclude, or raise decision_tree.memory_limit.");
    }
}

void Surveyor::append(std::span<const ColumnBatch> batch, const Workers& workers) {
    const ColumnBatch& target = batch[format_.features.size()];
    weights_.resize(target.rows);
    for (std::size_t row = 0; row < target.rows; ++row) {
        const double weight =
            format_.weight_type ? batch.back().number(row, *format_.weight_type) : 1;
        survey_.heaviest = std::max(survey_.heaviest, weight);
        weights_[row] = plan_.weights.amount(plan_.sums_weights ? 0 : weight);
        survey_.weight = sound_sum(survey_.weight, weights_[row]);
        if (plan_.sums_weights) {
            survey_.first_sum.add(std::min(1.0, weight / plan_.weights.heaviest));
        }
        if (format_.target.target.task == Task::Regression) {
            add_number(target_number(format_.target, target, row), weights_[row]);
        } else {
            const std::uint32_t id = add_class(format_.target, target, row, survey_.outcomes);
            survey_.class_weights.resize(survey_.outcomes.size(), 0);
            survey_.class_weights[id] += weights_[row];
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

Survey Surveyor::finish(const Workers& workers) {
    for (std::size_t i = 0; i < weighers_.size(); ++i) {
        survey_.columns[i].ranges = std::exchange(weighers_[i], {}).finish(workers);
        survey_.columns[i].categories.settle();
    }
    survey_.class_weights.resize(survey_.outcomes.size(), 0);
    return std::move(survey_);
}

} // namespace dt
