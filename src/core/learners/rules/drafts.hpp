// What the steps of learning a rule set share.
#pragma once

#include <bit>
#include <span>
#include <vector>

#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"
#include "core/grow/policy.hpp"

namespace dt {

// A bit for each row.
using RowSet = Buffer<std::uint64_t>;

template <class Visit>
void for_each_row(std::uint64_t bits, std::size_t word, Visit visit) {
    for (; bits != 0; bits &= bits - 1) {
        visit(static_cast<Row>(word * 64 + std::countr_zero(bits)));
    }
}

// A rule while it is learned. Its conditions are positions in RuleData::conditions.
struct Draft {
    std::vector<std::uint32_t> conditions;
    Label label = 0;
    double error_rate = 0; // pessimistic
};

struct RuleData {
    const Dataset& data;
    const Policy& policy;

    Buffer<Amount> weights;            // the rows' weights, with class weights and costs counted in
    std::vector<Amount> class_weights; // their sums by class
    Amount total_weight = 0;

    std::vector<Condition> conditions = {};
    std::vector<RowSet> rows_meeting = {}; // the rows that meet each condition

    [[nodiscard]] double real(Amount amount) const { return data.schema.weights.real(amount); }
    [[nodiscard]] Buffer<Row> rows_covered(const Draft& draft) const;
};

// For each row, the positions of the lists that hold it, ascending.
class RowIndex {
public:
    RowIndex(std::span<const Buffer<Row>> lists, std::size_t rows, const Workers& workers);

    [[nodiscard]] std::span<const std::uint32_t> operator[](Row row) const {
        return {positions_.data() + starts_[row], positions_.data() + starts_[row + 1]};
    }

private:
    Buffer<std::size_t> starts_;
    Buffer<std::uint32_t> positions_;
};

// Drops conditions for as long as that does no harm, and sets the error rate.
void simplify(Draft& draft, const RuleData& rules, const Workers& workers);

// Returns the drafts that are worth their length. `drafts` must be sorted by class.
std::vector<Draft> select_subsets(std::span<const Draft> drafts, const RuleData& rules,
                                  Workers& workers);

// The drafts in the order in which they are tried, then the default, which has no conditions.
std::vector<Draft> order_rules(std::vector<Draft> drafts, const RuleData& rules,
                               const Workers& workers);

} // namespace dt
