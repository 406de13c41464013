#include <map>

#include "core/learners/rules/drafts.hpp"

namespace dt {
namespace {

// The next class is the one whose rules cover the least weight of other classes still uncovered.
std::vector<std::size_t> class_ranks(std::span<const Draft> drafts, const RuleData& rules,
                                     const Workers& workers) {
    std::map<Label, Buffer<Row>> rows_of_class;
    for (const Draft& draft : drafts) {
        workers.checkpoint();
        Buffer<Row>& rows = rows_of_class[draft.label];
        Buffer<Row> both;
        std::ranges::set_union(rows, rules.rows_covered(draft), std::back_inserter(both));
        rows = std::move(both);
    }
    std::vector<std::size_t> ranks(rules.class_weights.size());
    std::vector<bool> taken(rules.data.schema.rows);
    for (std::size_t rank = 0; !rows_of_class.empty(); ++rank) {
        workers.checkpoint();
        std::pair<Amount, Label> best{INT64_MAX, 0};
        for (const auto& [label, rows] : rows_of_class) {
            Amount wrong = 0;
            for (const Row row : rows) {
                wrong += taken[row] || rules.data.labels[row] == label ? 0 : rules.weights[row];
            }
            best = std::min(best, {wrong, label});
        }
        ranks[best.second] = rank;
        for (const Row row : rows_of_class[best.second]) {
            taken[row] = true;
        }
        rows_of_class.erase(best.second);
    }
    return ranks;
}

class RuleList {
public:
    RuleList(std::span<const Draft> drafts, const RuleData& rules, const Workers& workers)
        : drafts_(drafts), rules_(rules),
          index_(covers(drafts, rules, workers), rules.data.schema.rows, workers),
          dropped_(drafts.size()) {}

    [[nodiscard]] bool is_dropped(std::size_t rule) const { return dropped_[rule]; }

    // The commonest class of the rows that no rule covers; on a tie, the commoner overall.
    [[nodiscard]] Label default_label() const {
        std::vector<std::pair<Amount, Amount>> weights;
        for (const Amount overall : rules_.class_weights) {
            weights.emplace_back(0, overall);
        }
        for (Row row = 0; row < rules_.data.schema.rows; ++row) {
            if (next_firing(index_[row]).empty()) {
                weights[rules_.data.labels[row]].first += rules_.weights[row];
            }
        }
        return static_cast<Label>(std::ranges::max_element(weights) - weights.begin());
    }

    // Returns false if every rule gets at least as much right as those after it would.
    bool drop_most_harmful() {
        const Label fallback = default_label();
        std::vector<Amount> benefits(drafts_.size());
        for (Row row = 0; row < rules_.data.schema.rows; ++row) {
            const auto first = next_firing(index_[row]);
            if (first.empty()) {
                continue;
            }
            const auto second = next_firing(first.subspan(1));
            const auto right = [&](Label label) {
                return label == rules_.data.labels[row] ? rules_.weights[row] : 0;
            };
            benefits[first[0]] += right(drafts_[first[0]].label) -
                                  right(second.empty() ? fallback : drafts_[second[0]].label);
        }
        const auto worst = std::min_element(benefits.begin(), benefits.end());
        if (worst == benefits.end() || *worst >= 0) {
            return false;
        }
        dropped_[worst - benefits.begin()] = true;
        return true;
    }

private:
    static std::vector<Buffer<Row>> covers(std::span<const Draft> drafts, const RuleData& rules,
                                           const Workers& workers) {
        std::vector<Buffer<Row>> lists;
        for (const Draft& draft : drafts) {
            workers.checkpoint();
            lists.push_back(rules.rows_covered(draft));
        }
        return lists;
    }

    [[nodiscard]] std::span<const std::uint32_t>
    next_firing(std::span<const std::uint32_t> met) const {
        while (!met.empty() && dropped_[met[0]]) {
            met = met.subspan(1);
        }
        return met;
    }

    std::span<const Draft> drafts_;
    const RuleData& rules_;
    RowIndex index_;
    std::vector<bool> dropped_;
};

} // namespace

std::vector<Draft> order_rules(std::vector<Draft> drafts, const RuleData& rules,
                               const Workers& workers) {
    const std::vector<std::size_t> ranks = class_ranks(drafts, rules, workers);
    std::stable_sort(drafts.begin(), drafts.end(), [&](const Draft& a, const Draft& b) {
        return std::pair(ranks[a.label], a.error_rate) < std::pair(ranks[b.label], b.error_rate);
    });
    RuleList list(drafts, rules, workers);
    while (list.drop_most_harmful()) {
        workers.checkpoint();
    }
    std::vector<Draft> ordered;
    for (std::size_t rule = 0; rule < drafts.size(); ++rule) {
        if (!list.is_dropped(rule)) {
            ordered.push_back(drafts[rule]);
        }
    }
    ordered.push_back({{}, list.default_label(), 0});
    return ordered;
}

} // namespace dt
