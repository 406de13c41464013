#include "core/learn/grow/node_search.hpp"

#include "core/base/random.hpp"
#include "core/learn/grow/surrogates.hpp"

namespace dt {
namespace {

// Subtracting a cell costs about as much as counting this many cases.
constexpr std::size_t cases_per_cell = 8;

} // namespace

NodeSearch::NodeSearch(TableSource& source, const Policy& policy, Workers& workers)
    : source_(&source), policy_(&policy), workers_(&workers), choice_(policy),
      searches_(workers.size(), SplitSearch(policy, workers)) {}

// Threads take whole families, except that they share the columns of one that would keep the
// others waiting.
std::vector<NodeSearch::Slice> NodeSearch::slice(std::span<const Family> families) const {
    constexpr std::uint64_t least_shared_work = 8192;
    std::uint64_t cases = 0;
    for (const Family& family : families) {
        cases += family.cases;
    }
    std::vector<Slice> slices;
    for (std::size_t i = 0; i < families.size(); ++i) {
        const std::size_t features = families[i].inherited.features.size();
        const bool is_shared = families[i].cases * 2 * workers_->size() > cases &&
                               families[i].cases * features > least_shared_work;
        const std::size_t step = is_shared ? std::min(workers_->size(), features) : 1;
        for (std::size_t first = 0; first < step; ++first) {
            slices.push_back({i, first, step});
        }
    }
    std::stable_sort(slices.begin(), slices.end(), [&](const Slice& a, const Slice& b) {
        return families[a.family].cases / a.step > families[b.family].cases / b.step;
    });
    return slices;
}

std::vector<FoundSplit> NodeSearch::search(std::span<Family> families, const GrownTree& tree) {
    std::vector<FoundSplit> found;
    if (policy_->features_per_node < policy_->features.size()) {
        found.resize(families.size());
        workers_->run(families.size(), [&](std::size_t i, std::size_t worker) {
            found[i] = search_some_features(families[i], tree, worker);
        });
    } else {
        found = search_all_features(families, tree);
    }
    if (source_->works_in_passes()) {
        std::vector<TableSource::Division> expected;
        for (const FoundSplit& split : found) {
            if (split.best) {
                expected.push_back({split.node, &split.best->test, no_node});
            }
        }
        source_->expect(expected);
    }
    if (policy_->options.missing == Missing::Surrogate) {
        workers_->run(found.size(), [&](std::size_t i, std::size_t worker) {
            if (std::optional<Candidate>& best = found[i].best) {
                best->test.surrogates =
                    find_surrogates(*source_, found[i].node, best->test, found[i].bequest.features,
                                    *policy_, worker);
            }
        });
    }
    return found;
}

std::vector<FoundSplit> NodeSearch::search_all_features(std::span<Family> families,
                                                        const GrownTree& tree) {
    std::vector<std::vector<Findings>> findings(families.size());
    std::vector<std::size_t> first_result;
    std::size_t results = 0;
    for (const Family& family : families) {
        first_result.push_back(results);
        results += std::count_if(family.members.begin(), family.members.end(),
                                 [](const Family::Member& member) { return member.wanted; });
    }
    std::vector<FoundSplit> found(results);

    const auto prepare = [&](std::size_t i) {
        const std::size_t features = families[i].inherited.features.size();
        for (const Family::Member& member : families[i].members) {
            const std::size_t count = member.wanted ? features : 0;
            findings[i].push_back({std::vector<Candidate>(count), std::vector<Table>(count)});
        }
    };
    const auto finish = [&](std::size_t i, std::size_t worker) {
        std::size_t result = first_result[i];
        for (std::size_t m = 0; m < families[i].members.size(); ++m) {
            const auto [node, wanted] = families[i].members[m];
            if (wanted) {
                found[result++] =
                    conclude(families[i], node, std::move(findings[i][m]),
                             searches_[worker].stakes_at(tree[node].totals).tolerance);
            }
        }
    };

    const std::vector<Slice> slices = slice(families);
    for (const Slice& slice : slices) {
        if (slice.first == 1) {
            prepare(slice.family);
        }
    }
    workers_->run(slices.size(), [&](std::size_t i, std::size_t worker) {
        const Slice& slice = slices[i];
        if (slice.step == 1) {
            prepare(slice.family);
        }
        search_slice(families[slice.family], findings[slice.family], slice, tree, worker);
        if (slice.step == 1) {
            finish(slice.family, worker);
        }
    });
    for (const Slice& slice : slices) {
        if (slice.first == 1) {
            finish(slice.family, 0);
        }
    }
    return found;
}

void NodeSearch::search_slice(Family& family, std::span<Findings> findings, Slice slice,
                              const GrownTree& tree, std::size_t worker) {
    const std::vector<FeatureId>& features = family.inherited.features;
    std::vector<Table>& remainders = family.inherited.tables;
    const auto has_remainder = [&](std::size_t at) {
        return !remainders.empty() && !remainders[at].empty();
    };
    std::vector<std::size_t> places;
    std::vector<FeatureId> counted;
    places.reserve(features.size());
    counted.reserve(features.size());

    for (std::size_t m = 0; m < family.members.size(); ++m) {
        const Family::Member member = family.members[m];
        const bool is_last = m + 1 == family.members.size();
        const Totals& totals = tree[member.node].totals;
        const Stakes stakes = searches_[worker].stakes_at(totals);
        const auto examine = [&](std::size_t at, Cells table) {
            findings[m].candidates[at] =
                searches_[worker].best(features[at], table, totals, stakes);
            if (table.size() * cases_per_cell <= totals.cases && source_->holds_rows(member.node)) {
                findings[m].tables[at].assign(table.begin(), table.end());
            }
        };

        places.clear();
        counted.clear();
        for (std::size_t at = slice.first; at < features.size(); at += slice.step) {
            if (is_last && has_remainder(at)) {
                examine(at, std::exchange(remainders[at], {}));
            } else if (member.wanted || has_remainder(at)) {
                places.push_back(at);
                counted.push_back(features[at]);
            }
        }
        source_->count(member.node, counted, worker, [&](std::size_t position, Cells table) {
            const std::size_t at = places[position];
            if (has_remainder(at)) {
                remainders[at] = subtract_table(remainders[at], table);
            }
            if (member.wanted) {
                examine(at, table);
            }
        });
    }
}

// No tables are handed down, so a family is one node. Its draws follow from its rows, and go on
// until some feature can split it. Ties go to the one drawn first.
FoundSplit NodeSearch::search_some_features(Family& family, const GrownTree& tree,
                                            std::size_t worker) {
    FoundSplit found{family.members.front().node, family.depth, {}, std::move(family.inherited)};
    const Totals& totals = tree[found.node].totals;
    const Stakes stakes = searches_[worker].stakes_at(totals);
    std::uint64_t state = draw(policy_->tree_seed, family.depth, totals.cases);
    for (const Cell& sum : totals.sums) {
        state = draw(state, sum.slot, sum.amount);
    }
    std::vector<FeatureId>& features = found.bequest.features;
    std::vector<Candidate> candidates;
    for (std::size_t first = 0; first < features.size() && !found.best;) {
        const std::size_t count = std::min(policy_->features_per_node, features.size() - first);
        for (std::size_t i = first; i < first + count; ++i) {
            state = mix(state, i);
            std::swap(features[i], features[i + state % (features.size() - i)]);
        }
        const std::span<FeatureId> drawn = std::span(features).subspan(first, count);
        candidates.resize(count);
        source_->count(found.node, drawn, worker, [&](std::size_t i, Cells table) {
            candidates[i] = searches_[worker].best(drawn[i], table, totals, stakes);
        });
        for (std::size_t i = count; i-- > 0;) {
            if (candidates[i].exhausted) {
                features.erase(features.begin() + static_cast<std::ptrdiff_t>(first + i));
            }
        }
        first += std::ranges::count(candidates, false, &Candidate::exhausted);
        found.best = choice_.choose(candidates, stakes.tolerance);
    }
    return found;
}

FoundSplit NodeSearch::conclude(const Family& family, NodeId node, Findings findings,
                                double tolerance) const {
    FoundSplit found{node, family.depth, choice_.choose(findings.candidates, tolerance), {}};
    if (!found.best) {
        return found;
    }
    const bool keeps_tables = std::any_of(findings.tables.begin(), findings.tables.end(),
                                          [](const Table& table) { return !table.empty(); });
    found.bequest.features.reserve(findings.candidates.size());
    for (std::size_t at = 0; at < findings.candidates.size(); ++at) {
        if (!findings.candidates[at].exhausted) {
            found.bequest.features.push_back(family.inherited.features[at]);
            if (keeps_tables) {
                found.bequest.tables.push_back(std::move(findings.tables[at]));
            }
        }
    }
    return found;
}

} // namespace dt
