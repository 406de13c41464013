#include "core/learners/rules/description_length.hpp"

namespace dt {
namespace {

// Many rules say the same, so naming the ones chosen overstates what they cost.
constexpr double redundancy = 0.5;

// Returns the bits that tell which `errors` of `rows` are wrong, in a code built for `expected`.
double error_bits(double rows, double errors, double expected) {
    constexpr double tiny = 1e-6;
    constexpr double impossible = 1e18;
    if (expected <= tiny) {
        return errors <= tiny ? 0 : impossible;
    }
    if (expected >= rows - tiny) {
        return errors >= rows - tiny ? 0 : impossible;
    }
    return -errors * std::log2(expected / rows) - (rows - errors) * std::log2(1 - expected / rows);
}

} // namespace

DescriptionLength::DescriptionLength(const RuleData& rules, std::size_t most_rules)
    : rules_(&rules) {
    for (std::size_t count = 1; count <= most_rules; ++count) {
        ordering_bits_.push_back(ordering_bits_.back() + std::log2(count));
    }
    const Dataset& data = rules.data;
    for (std::size_t feature = 0; feature < data.columns.size(); ++feature) {
        const Domain& domain = data.schema.domains[feature];
        if (domain.feature.ordered) {
            value_bits_.push_back(1 + std::log2(std::max(1U, domain.levels)) / 2);
            continue;
        }
        Sums by_value(domain.levels + 1, Entry{0, 0, 0});
        for (Row row = 0; row < data.schema.rows; ++row) {
            by_value[data.columns[feature][row]].amount += rules.weights[row];
        }
        by_value.pop_back();
        value_bits_.push_back(Scorer(Impurity::Entropy, data.schema.weights, 0).impurity(by_value));
    }
}

double DescriptionLength::of_rule(const Draft& draft) const {
    double bits = 0;
    double position = 0;
    for (const std::uint32_t id : draft.conditions) {
        const Condition& condition = rules_->conditions[id];
        const std::size_t all = rules_->data.schema.domains[condition.feature].levels;
        const std::size_t named = std::max<std::size_t>(
            1, std::min(condition.categories.size(), all - condition.categories.size()));
        // The order of the conditions means nothing, and is refunded.
        bits += std::log2(value_bits_.size()) +
                static_cast<double>(named) * value_bits_[condition.feature] - std::log2(++position);
    }
    return bits;
}

// The larger of the covered and the uncovered rows is coded as if it held half of all errors, which
// makes an imbalance between false positives and false negatives dear.
double DescriptionLength::of_subset(Label label, std::size_t rule_count, double rule_bits,
                                    Amount right, Amount wrong) const {
    const double covered = rules_->real(right + wrong);
    const double uncovered = rules_->real(rules_->total_weight - right - wrong);
    const double false_positives = rules_->real(wrong);
    const double false_negatives = rules_->real(rules_->class_weights[label] - right);
    const double half = (false_positives + false_negatives) / 2;
    return redundancy * (rule_bits - ordering_bits_[rule_count]) +
           error_bits(covered, false_positives, covered > uncovered ? half : false_positives) +
           error_bits(uncovered, false_negatives, covered > uncovered ? false_negatives : half);
}

} // namespace dt
