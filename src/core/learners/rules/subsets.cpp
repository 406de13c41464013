#include "core/base/random.hpp"
#include "core/learners/rules/description_length.hpp"

namespace dt {
namespace {

constexpr std::size_t most_tried_in_full = 10;
constexpr std::size_t starts = 11; // Hill climbing starts from 0%, 10% ... 100% of the rules.

struct Covered {
    Amount right = 0;
    Amount wrong = 0;

    void add(const Covered& other, Amount sign) {
        right += sign * other.right;
        wrong += sign * other.wrong;
    }
};

// One class's rules over the rows that any of them covers, numbered anew.
struct ClassRules {
    ClassRules(std::span<const Draft> drafts, const RuleData& rules,
               const DescriptionLength& length, Workers& workers)
        : label(drafts.front().label), covers(drafts.size()) {
        workers.run(drafts.size(),
                    [&](std::size_t i, std::size_t) { covers[i] = rules.rows_covered(drafts[i]); });
        Buffer<Row> renumbered(rules.data.schema.rows, UINT32_MAX);
        for (std::size_t i = 0; i < drafts.size(); ++i) {
            workers.checkpoint();
            bits.push_back(length.of_rule(drafts[i]));
            Covered& total = totals.emplace_back();
            for (Row& row : covers[i]) {
                if (renumbered[row] == UINT32_MAX) {
                    renumbered[row] = static_cast<Row>(rows.size());
                    const Amount weight = rules.weights[row];
                    rows.push_back(rules.data.labels[row] == label ? Covered{weight, 0}
                                                                   : Covered{0, weight});
                }
                row = renumbered[row];
                total.add(rows[row], 1);
            }
        }
    }

    Label label;
    std::vector<Buffer<Row>> covers;
    std::vector<double> bits;
    std::vector<Covered> totals;
    Buffer<Covered> rows;
};

// A subset of the rules that knows what adding or removing each would change.
class Subset {
public:
    Subset(const ClassRules& rules, const RowIndex& index, const DescriptionLength& length)
        : members(rules.covers.size()), rules_(rules), index_(index), length_(length),
          changes_(rules.totals), hits_(rules.rows.size(), Hits{0, 0}) {}

    std::vector<bool> members;

    [[nodiscard]] double bits() const {
        return length_.of_subset(rules_.label, size_, rule_bits_, covered_.right, covered_.wrong);
    }

    [[nodiscard]] double bits_if_toggled(std::size_t rule) const {
        const Amount sign = members[rule] ? -1 : 1;
        Covered covered = covered_;
        covered.add(changes_[rule], sign);
        return length_.of_subset(rules_.label, size_ + sign,
                                 rule_bits_ + static_cast<double>(sign) * rules_.bits[rule],
                                 covered.right, covered.wrong);
    }

    void toggle(std::uint32_t rule) {
        const Amount sign = members[rule] ? -1 : 1;
        members[rule] = !members[rule];
        size_ += sign;
        rule_bits_ += static_cast<double>(sign) * rules_.bits[rule];
        covered_.add(changes_[rule], sign);
        for (const Row row : rules_.covers[rule]) {
            Hits& hits = hits_[row];
            const Hits others = sign > 0 ? hits : Hits{hits.count - 1, hits.which ^ rule};
            hits = sign > 0 ? Hits{hits.count + 1, hits.which ^ rule} : others;
            if (others.count == 1) {
                changes_[others.which].add(rules_.rows[row], -sign);
            } else if (others.count == 0) {
                for (const std::uint32_t other : index_[row]) {
                    changes_[other].add(rules_.rows[row], other == rule ? 0 : -sign);
                }
            }
        }
    }

private:
    // The members that cover a row: how many, and the XOR of their numbers, which names a lone one.
    struct Hits {
        std::uint32_t count;
        std::uint32_t which;
    };

    const ClassRules& rules_;
    const RowIndex& index_;
    const DescriptionLength& length_;
    std::size_t size_ = 0;
    double rule_bits_ = 0;
    Covered covered_;
    std::vector<Covered> changes_; // the rows that a rule covers and no other member does
    Buffer<Hits> hits_;
};

struct Found {
    std::vector<bool> members;
    double bits = HUGE_VAL;
};

constexpr double least_saving = 1e-6;

Found try_every_subset(Subset subset, const Workers& workers) {
    Found best{subset.members, subset.bits()};
    for (unsigned step = 1; step < 1U << subset.members.size(); ++step) {
        workers.checkpoint();
        subset.toggle(std::countr_zero(step));
        if (subset.bits() < best.bits - least_saving) {
            best = {subset.members, subset.bits()};
        }
    }
    return best;
}

Found climb(Subset subset, std::size_t start, std::uint64_t seed, const Workers& workers) {
    const std::size_t count = subset.members.size();
    for (std::uint32_t rule = 0; rule < count; ++rule) {
        workers.checkpoint();
        if (draw(seed, start, rule) % (starts - 1) < start) {
            subset.toggle(rule);
        }
    }
    while (true) {
        workers.checkpoint();
        double lowest = subset.bits() * (subset.bits() > 0 ? 1 - 1e-12 : 1) - least_saving;
        std::optional<std::uint32_t> best;
        for (std::uint32_t rule = 0; rule < count; ++rule) {
            if (const double bits = subset.bits_if_toggled(rule); bits < lowest) {
                lowest = bits;
                best = rule;
            }
        }
        if (!best) {
            return {subset.members, subset.bits()};
        }
        subset.toggle(*best);
    }
}

std::vector<bool> best_subset(std::span<const Draft> drafts, const RuleData& data,
                              const DescriptionLength& length, Workers& workers) {
    const ClassRules rules(drafts, data, length, workers);
    const RowIndex index(rules.covers, rules.rows.size(), workers);
    if (drafts.size() <= most_tried_in_full) {
        return try_every_subset(Subset(rules, index, length), workers).members;
    }
    std::vector<Found> found(starts);
    workers.run(starts, [&](std::size_t start, std::size_t) {
        found[start] = climb(Subset(rules, index, length), start,
                             draw(data.policy.options.seed, rules.label), workers);
    });
    return std::ranges::min_element(found, {}, &Found::bits)->members;
}

} // namespace

std::vector<Draft> select_subsets(std::span<const Draft> drafts, const RuleData& rules,
                                  Workers& workers) {
    const DescriptionLength length(rules, drafts.size());
    std::vector<Draft> selected;
    while (!drafts.empty()) {
        const auto end = std::ranges::upper_bound(drafts, drafts[0].label, {}, &Draft::label);
        const std::vector<bool> members =
            best_subset({drafts.begin(), end}, rules, length, workers);
        for (std::size_t i = 0; i < members.size(); ++i) {
            if (members[i]) {
                selected.push_back(drafts[i]);
            }
        }
        drafts = drafts.subspan(members.size());
    }
    return selected;
}

} // namespace dt
