// The bits that it takes to send one class's rules, and the rows that they get wrong.
#pragma once

#include <vector>

#include "core/learn/rules/drafts.hpp"

namespace dt {

class DescriptionLength {
public:
    explicit DescriptionLength(const RuleData& rules);

    [[nodiscard]] double of_rule(const Draft& draft) const;

    // For rules that together take `rule_bits` and cover these weights of their class and of
    // others.
    [[nodiscard]] double of_subset(Label label, std::size_t rule_count, double rule_bits,
                                   Amount right, Amount wrong) const;

    // Must be called before subsets of up to this size are measured.
    void allow_rules(std::size_t count);

private:
    const RuleData* rules_;
    std::vector<double> value_bits_;       // for each feature
    std::vector<double> ordering_bits_{0}; // log2(n!)
};

} // namespace dt
