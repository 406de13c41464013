#include "core/grow/node_search.hpp"

#include <numeric>

#include "core/base/random.hpp"

namespace dt {
namespace {

// Subtracting a histogram entry costs about as much as counting this many cases.
constexpr std::size_t cases_per_entry = 8;

} // namespace

NodeSearch::NodeSearch(HistogramSource& source, const Policy& policy, Workers& workers)
    : source_(&source), dense_(source.dense()), policy_(&policy), workers_(&workers),
      choice_(policy), searches_(workers.size(), SplitSearch(policy, workers)) {}

// A thread takes a whole set of siblings, unless that would keep the other threads waiting. Then
// they share its features.
std::vector<NodeSearch::Slice> NodeSearch::slice(std::span<const Siblings> batch) const {
    constexpr std::uint64_t least_shared_work = 8192;
    std::uint64_t cases = 0;
    for (const Siblings& siblings : batch) {
        cases += siblings.cases;
    }
    std::vector<Slice> slices;
    for (std::size_t i = 0; i < batch.size(); ++i) {
        const std::size_t features = batch[i].parent.features.size();
        const bool is_shared = batch[i].cases * 2 * workers_->size() > cases &&
                               batch[i].cases * features > least_shared_work;
        const std::size_t step = is_shared ? std::min(workers_->size(), features) : 1;
        for (std::size_t first = 0; first < step; ++first) {
            slices.push_back({i, first, step});
        }
    }
    std::ranges::stable_sort(slices, std::greater(),
                             [&](const Slice& s) { return batch[s.siblings].cases / s.step; });
    return slices;
}

std::vector<FoundSplit> NodeSearch::search(std::span<Siblings> batch, const GrownTree& tree) {
    if (policy_->features_per_node >= policy_->features.size()) {
        return dense_ != nullptr ? search_dense(batch, tree) : search_all_features(batch, tree);
    }
    std::vector<FoundSplit> found(batch.size());
    // Siblings share their dense histograms, so they take turns.
    Workers alone(1, *workers_);
    (dense_ != nullptr ? alone : *workers_)
        .run(batch.size(), [&](std::size_t i, std::size_t worker) {
            found[i] = search_some_features(batch[i], tree, worker);
        });
    return found;
}

Candidate NodeSearch::best_of_dense(NodeId node, FeatureId feature, const NodeStats& stats,
                                    GainScale scale, std::size_t worker) {
    return searches_[worker].best(feature, dense_->bins(node, feature, worker), stats, scale);
}

// Divides the features into stretches of about equal work, and returns their bounds. A feature's
// histograms then tend to stay with one thread, away from those of the others.
std::vector<std::size_t> NodeSearch::stretches_of(std::span<const FeatureId> features,
                                                  std::uint64_t counted_rows) const {
    constexpr std::size_t fewest_features = 4;
    const std::size_t count =
        std::clamp<std::size_t>(features.size() / fewest_features, 1, workers_->size());
    // The unit of work is to add one row to a bin.
    const auto work_of = [&](FeatureId feature) {
        const Domain& domain = policy_->schema.domains[feature];
        const std::uint64_t levels = domain.levels;
        return counted_rows + (domain.feature.ordered ? 400 + 8 * levels : 1000 + 30 * levels);
    };
    const std::uint64_t all = std::transform_reduce(features.begin(), features.end(),
                                                    std::uint64_t{0}, std::plus(), work_of);
    std::vector<std::size_t> bounds(count + 1, features.size());
    std::uint64_t before = 0;
    for (std::size_t at = 0, next = 0; at < features.size(); ++at) {
        const std::uint64_t work = work_of(features[at]);
        for (; next < count && (before + work / 2) * count >= all * next; ++next) {
            bounds[next] = at;
        }
        before += work;
    }
    return bounds;
}

// The batch is one node, or two siblings with the same features.
std::vector<FoundSplit> NodeSearch::search_dense(std::span<Siblings> batch, const GrownTree& tree) {
    const std::span<const FeatureId> features = batch.front().parent.features;
    std::vector<Findings> findings(batch.size());
    for (std::size_t i = 0; i < batch.size(); ++i) {
        dense_->count_ahead(batch[i].members.front().node, features);
        findings[i].candidates.resize(features.size());
    }
    const std::vector<std::size_t> bounds = stretches_of(features, dense_->rows_to_count());
    workers_->run(bounds.size() - 1, [&](std::size_t stretch, std::size_t worker) {
        const std::size_t first = bounds[stretch];
        const auto own = features.subspan(first, bounds[stretch + 1] - first);
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const NodeId node = batch[i].members.front().node;
            GainScale scale = searches_[worker].scale_at(tree[node].stats);
            dense_->count(node, own, worker);
            // Boosting's choice goes by worth alone, which must be positive. So a candidate that
            // does not beat an earlier one cannot win, and is not handed over.
            for (std::size_t at = 0; at < own.size(); ++at) {
                workers_->checkpoint();
                Candidate candidate = best_of_dense(node, own[at], tree[node].stats, scale, worker);
                const double worth = candidate.usable ? choice_.worth_of(candidate) : 0;
                if (candidate.exhausted || worth > scale.leading) {
                    findings[i].candidates[first + at] = std::move(candidate);
                    scale.leading = std::max(scale.leading, worth);
                }
            }
        }
    });
    std::vector<FoundSplit> found;
    found.reserve(batch.size());
    for (std::size_t i = 0; i < batch.size(); ++i) {
        const NodeId node = batch[i].members.front().node;
        found.push_back(conclude(batch[i], node, std::move(findings[i]),
                                 searches_.front().scale_at(tree[node].stats).tolerance));
    }
    return found;
}

std::vector<FoundSplit> NodeSearch::search_all_features(std::span<Siblings> batch,
                                                        const GrownTree& tree) {
    std::vector<std::vector<Findings>> findings(batch.size());
    std::vector<std::size_t> first_result;
    std::size_t results = 0;
    for (const Siblings& siblings : batch) {
        first_result.push_back(results);
        results += std::ranges::count(siblings.members, true, &Siblings::Member::wanted);
    }
    std::vector<FoundSplit> found(results);

    const auto prepare = [&](std::size_t i) {
        const std::size_t features = batch[i].parent.features.size();
        for (const Siblings::Member& member : batch[i].members) {
            const std::size_t count = member.wanted ? features : 0;
            findings[i].push_back({std::vector<Candidate>(count), std::vector<Histogram>(count)});
        }
    };
    const auto finish = [&](std::size_t i, std::size_t worker) {
        std::size_t result = first_result[i];
        for (std::size_t m = 0; m < batch[i].members.size(); ++m) {
            const auto [node, wanted] = batch[i].members[m];
            if (wanted) {
                found[result++] = conclude(batch[i], node, std::move(findings[i][m]),
                                           searches_[worker].scale_at(tree[node].stats).tolerance);
            }
        }
    };

    const std::vector<Slice> slices = slice(batch);
    for (const Slice& slice : slices) {
        if (slice.first == 1) {
            prepare(slice.siblings);
        }
    }
    workers_->run(slices.size(), [&](std::size_t i, std::size_t worker) {
        const Slice& slice = slices[i];
        if (slice.step == 1) {
            prepare(slice.siblings);
        }
        search_slice(batch[slice.siblings], findings[slice.siblings], slice, tree, worker);
        if (slice.step == 1) {
            finish(slice.siblings, worker);
        }
    });
    for (const Slice& slice : slices) {
        if (slice.first == 1) {
            finish(slice.siblings, 0);
        }
    }
    return found;
}

void NodeSearch::search_slice(Siblings& siblings, std::span<Findings> findings, Slice slice,
                              const GrownTree& tree, std::size_t worker) {
    const std::vector<FeatureId>& features = siblings.parent.features;
    std::vector<Histogram>& remainders = siblings.parent.histograms;
    const auto has_remainder = [&](std::size_t at) {
        return !remainders.empty() && !remainders[at].empty();
    };
    std::vector<std::size_t> places;
    std::vector<FeatureId> counted;
    places.reserve(features.size());
    counted.reserve(features.size());

    for (std::size_t m = 0; m < siblings.members.size(); ++m) {
        const Siblings::Member member = siblings.members[m];
        const bool is_last = m + 1 == siblings.members.size();
        const NodeStats& stats = tree[member.node].stats;
        const GainScale scale = searches_[worker].scale_at(stats);
        const auto examine = [&](std::size_t at, Entries histogram) {
            findings[m].candidates[at] =
                searches_[worker].best(features[at], histogram, stats, scale);
            if (histogram.size() * cases_per_entry <= stats.cases && siblings.keeps_histograms) {
                findings[m].histograms[at].assign(histogram.begin(), histogram.end());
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
        source_->count(member.node, counted, worker, [&](std::size_t position, Entries histogram) {
            const std::size_t at = places[position];
            if (has_remainder(at)) {
                remainders[at] = subtract_histogram(remainders[at], histogram);
            }
            if (member.wanted) {
                examine(at, histogram);
            }
        });
    }
}

void NodeSearch::search_drawn(NodeId node, std::span<const FeatureId> drawn,
                              std::span<Candidate> candidates, const NodeStats& stats,
                              std::size_t worker) {
    GainScale scale = searches_[worker].scale_at(stats);
    if (dense_ == nullptr) {
        source_->count(node, drawn, worker, [&](std::size_t i, Entries histogram) {
            candidates[i] = searches_[worker].best(drawn[i], histogram, stats, scale);
        });
        return;
    }
    dense_->count_ahead(node, drawn);
    dense_->count(node, drawn, worker);
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        workers_->checkpoint();
        candidates[i] = best_of_dense(node, drawn[i], stats, scale, worker);
        if (candidates[i].usable) {
            scale.leading = std::max(scale.leading, choice_.worth_of(candidates[i]));
        }
    }
}

// No histograms are handed down, so `siblings` holds one node. Its statistics seed the draws, which
// go on until some feature can split it. Ties go to the feature drawn first.
FoundSplit NodeSearch::search_some_features(Siblings& siblings, const GrownTree& tree,
                                            std::size_t worker) {
    FoundSplit found{siblings.members.front().node, siblings.depth, {}, std::move(siblings.parent)};
    const NodeStats& stats = tree[found.node].stats;
    const double tolerance = searches_[worker].scale_at(stats).tolerance;
    std::uint64_t state = draw(policy_->tree_seed, siblings.depth, stats.cases);
    for (const Entry& sum : stats.sums) {
        state = draw(state, sum.statistic, sum.amount);
    }
    std::vector<FeatureId>& features = found.for_children.features;
    std::vector<Candidate> candidates;
    for (std::size_t first = 0; first < features.size() && !found.best;) {
        const std::size_t count = std::min(policy_->features_per_node, features.size() - first);
        for (std::size_t i = first; i < first + count; ++i) {
            state = mix(state, i);
            std::swap(features[i], features[i + state % (features.size() - i)]);
        }
        const std::span<FeatureId> drawn = std::span(features).subspan(first, count);
        candidates.resize(count);
        search_drawn(found.node, drawn, candidates, stats, worker);
        for (std::size_t i = count; i-- > 0;) {
            if (candidates[i].exhausted) {
                features.erase(features.begin() + static_cast<std::ptrdiff_t>(first + i));
            }
        }
        first += std::ranges::count(candidates, false, &Candidate::exhausted);
        found.best = choice_.choose(candidates, tolerance);
    }
    return found;
}

FoundSplit NodeSearch::conclude(const Siblings& siblings, NodeId node, Findings findings,
                                double tolerance) const {
    FoundSplit found{node, siblings.depth, choice_.choose(findings.candidates, tolerance), {}};
    if (!found.best && !policy_->looks_ahead) {
        return found;
    }
    const bool keeps_histograms = !std::ranges::all_of(findings.histograms, std::ranges::empty);
    found.for_children.features.reserve(findings.candidates.size());
    for (std::size_t at = 0; at < findings.candidates.size(); ++at) {
        if (!findings.candidates[at].exhausted) {
            found.for_children.features.push_back(siblings.parent.features[at]);
            if (keeps_histograms) {
                found.for_children.histograms.push_back(std::move(findings.histograms[at]));
            }
        }
    }
    return found;
}

} // namespace dt
