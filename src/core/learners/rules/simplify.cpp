#include "core/learners/rules/drafts.hpp"
#include "core/prune/error_estimate.hpp"

namespace dt {
namespace {

struct Coverage {
    Amount weight = 0;
    Amount errors = 0;
};

// What the rule covers, and what more it would cover without each of its conditions.
struct Coverages {
    Coverage whole;
    std::vector<Coverage> added;
};

Coverages measure(const Draft& draft, const RuleData& rules) {
    const std::size_t rows = rules.data.schema.rows;
    const std::size_t words = (rows + 63) / 64;
    RowSet fails_none(words, ~std::uint64_t{0});
    RowSet fails_one(words, 0);
    fails_none.back() >>= words * 64 - rows;
    for (const std::uint32_t condition : draft.conditions) {
        const std::uint64_t* meets = rules.rows_meeting[condition].data();
        for (std::size_t word = 0; word < words; ++word) {
            fails_one[word] = (fails_one[word] & meets[word]) | (fails_none[word] & ~meets[word]);
            fails_none[word] &= meets[word];
        }
    }

    Coverages coverages{{}, std::vector<Coverage>(draft.conditions.size())};
    const auto add = [&](Coverage& coverage, std::uint64_t bits, std::size_t word) {
        for_each_row(bits, word, [&](Row row) {
            coverage.weight += rules.weights[row];
            coverage.errors += rules.data.labels[row] == draft.label ? 0 : rules.weights[row];
        });
    };
    for (std::size_t word = 0; word < words; ++word) {
        add(coverages.whole, fails_none[word], word);
        for (std::size_t i = 0; fails_one[word] != 0; ++i) {
            const std::uint64_t meets = rules.rows_meeting[draft.conditions[i]][word];
            add(coverages.added[i], fails_one[word] & ~meets, word);
            fails_one[word] &= meets;
        }
    }
    return coverages;
}

} // namespace

void simplify(Draft& draft, const RuleData& rules, const Workers& workers) {
    struct Rates {
        double pessimistic;
        double observed;
    };
    const ErrorEstimate estimate(rules.policy.options.prune_confidence);
    const auto rates = [&](Amount weight, Amount errors) {
        const Policy::Risk risk{rules.real(weight), rules.real(errors)};
        return weight == 0 ? Rates{1, 1}
                           : Rates{estimate.of(risk) / risk.weight, risk.errors / risk.weight};
    };

    while (!draft.conditions.empty()) {
        workers.checkpoint();
        const auto [whole, added] = measure(draft, rules);
        const Rates now = rates(whole.weight, whole.errors);
        draft.error_rate = now.pessimistic;
        std::optional<std::size_t> dropped;
        double lowest = HUGE_VAL;
        for (std::size_t i = 0; i < added.size(); ++i) {
            const Rates without =
                rates(whole.weight + added[i].weight, whole.errors + added[i].errors);
            const bool harmless =
                without.pessimistic <= now.pessimistic || without.observed <= now.observed;
            if (harmless && without.pessimistic <= lowest) {
                lowest = without.pessimistic;
                dropped = i;
            }
        }
        if (!dropped) {
            return;
        }
        draft.conditions.erase(draft.conditions.begin() + static_cast<std::ptrdiff_t>(*dropped));
    }
}

} // namespace dt
