// The bits that it takes to send one class's rules, and the rows that they get wrong.
#pragma once

#include <vector>

#include "core/learners/rules/drafts.hpp"

namespace dt {

class DescriptionLength {
public:
    DescriptionLength(const RuleData& rules, std::size_t most_rules);

    [[nodiscard]] double of_rule(const Draft& draft) const;

    // The rules take `rule_bits`, and cover the weight `right` of their class and `wrong` of
    // others.
    [[nodiscard]] double of_subset(Label label, std::size_t rule_count, double rule_bits,
                                   Amount right, Amount wrong) const;

private:
    const RuleData* rules_;
    std::vector<double> value_bits_;       // for each feature
    std::vector<double> ordering_bits_{0}; // log2(n!)
};

} // namespace dt
