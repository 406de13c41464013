#include "core/jobs/feature_ranking.hpp"

#include <array>

#include "core/base/text.hpp"
#include "core/engine/memory/memory_source.hpp"
#include "core/histogram/criteria.hpp"

namespace dt {
namespace {

struct Rank {
    const Domain* domain = nullptr;
    PlainScore score;
    double known_fraction = 0;
    double beyond_luck = 0; // This is the part of the gain that new rows would show too.
};

Roles roles_for(std::vector<SourceColumn> source, const ColumnChoice& choice) {
    Roles roles = assign_roles(std::move(source), choice);
    roles.target.value().task_hint =
        "Group them into classes in a query, as with width_bucket, or cast them to text.";
    return roles;
}

PlainScore best_cut(PlainScorer& scorer) {
    PlainScore best;
    const double tie = 1e-12 * scorer.measure(Measure::Entropy);
    for (const PlainScore& cut : scorer.cuts()) {
        if (!best.below_cut || cut.information.gain > best.information.gain + tie) {
            best = cut;
        }
    }
    return best;
}

// By luck alone, Pearson's statistic comes to its degrees of freedom, however thin the categories.
double share_beyond_luck(const PlainScorer& scorer) {
    const auto [statistic, degrees_of_freedom] = scorer.chi_square();
    return statistic > degrees_of_freedom ? 1 - degrees_of_freedom / statistic : 0;
}

// A column is named if most of its gain is luck, and that lifts it to the top or above another.
void advise_on_luck(std::span<const Rank> ranks, std::vector<Notice>& notices) {
    constexpr double most_real = 0.5;
    std::vector<std::string> lucky;
    double best_below = 0;
    for (std::size_t i = ranks.size(); i-- > 0;) {
        const Rank& rank = ranks[i];
        if (rank.beyond_luck < most_real * rank.score.information.gain &&
            (rank.beyond_luck < best_below ||
             (i == 0 && rank.beyond_luck < rank.score.information.gain / 10))) {
            lucky.insert(lucky.begin(), rank.domain->feature.name);
        }
        best_below = std::max(best_below, rank.beyond_luck);
    }
    if (!lucky.empty()) {
        notices.push_back(
            {concat(lucky.size() == 1 ? "column " : "columns ", quoted_list(lucky),
                    lucky.size() == 1 ? " ranks" : " rank",
                    " high only through having many values"),
             "With few rows for each value, luck alone gives a gain. To see what a column is "
             "worth on new rows, use importance with a source that the model has not seen."});
    }
}

} // namespace

FeatureRanking::FeatureRanking(std::vector<SourceColumn> source, const ColumnChoice& choice)
    : DatasetJob(roles_for(std::move(source), choice), 0) {}

ResultSet FeatureRanking::conclude(const Dataset& data, Workers& workers) {
    const Schema& schema = data.schema;
    MemorySource source(data, all_cases(data),
                        {HistogramLayout::Kind::Classes, schema.target.classes.size()},
                        Missing::Fractional, workers);
    const NodeStats stats = source.start();
    std::vector<Rank> ranks(schema.domains.size());
    workers.run(ranks.size(), [&](std::size_t i, std::size_t worker) {
        const Domain& domain = schema.domains[i];
        source.count(
            0, std::array{static_cast<FeatureId>(i)}, worker, [&](std::size_t, Entries histogram) {
                PlainScorer scorer({histogram.begin(), histogram.end()},
                                   {stats.sums.begin(), stats.sums.end()}, schema.weights,
                                   schema.target.classes.size());
                ranks[i] = {&domain,
                            domain.feature.ordered ? best_cut(scorer) : scorer.branch_per_value(),
                            scorer.known_fraction()};
                ranks[i].beyond_luck =
                    ranks[i].score.information.gain *
                    (domain.has_many_categories() ? share_beyond_luck(scorer) : 1);
            });
    });
    // Gains are rounded, so that equal ones keep the columns' order whatever their last bits.
    const auto gain_of = [](const Rank& r) { return std::round(r.score.information.gain * 1e12); };
    std::ranges::stable_sort(ranks, std::greater(), gain_of);

    advise_on_luck(ranks, notices_);

    ResultSet result_set;
    for (const auto& [domain, score, known_fraction, beyond_luck] : ranks) {
        std::optional<std::string> threshold;
        if (score.below_cut) {
            threshold = threshold_text(domain->feature, {domain->upper_keys()[*score.below_cut]});
        }
        result_set.add_row(domain->feature.name, threshold, score.information.gain,
                           score.information.split_info, score.information.gain_ratio(),
                           score.gini_gain, known_fraction);
    }
    return result_set;
}

} // namespace dt
