#include "core/jobs/feature_ranking.hpp"

#include <array>

#include "core/engine/memory/memory_source.hpp"
#include "core/histogram/criteria.hpp"

namespace dt {
namespace {

struct Rank {
    const Domain* domain = nullptr;
    PlainScore score;
    double known_fraction = 0;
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
                PlainScorer scorer({histogram.begin(), histogram.end()}, stats.sums, schema.weights,
                                   schema.target.classes.size());
                ranks[i] = {&domain,
                            domain.feature.ordered ? best_cut(scorer) : scorer.branch_per_value(),
                            scorer.known_fraction()};
            });
    });
    // Gains are rounded, so that equal ones keep the columns' order whatever their last bits.
    const auto gain_of = [](const Rank& r) { return std::round(r.score.information.gain * 1e12); };
    std::ranges::stable_sort(ranks, std::greater(), gain_of);

    ResultSet result_set;
    for (const auto& [domain, score, known_fraction] : ranks) {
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
