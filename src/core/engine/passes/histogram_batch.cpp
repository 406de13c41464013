#include "core/engine/passes/histogram_batch.hpp"

#include <numeric>

#include "core/base/interrupts.hpp"
#include "core/base/limits.hpp"
#include "core/engine/passes/carried_rows.hpp"
#include "core/histogram/contributions.hpp"

namespace dt {

// Answers are merged across processes, so even counts of whole rows are kept as amounts.
template <class Contributions>
struct AsAmounts {
    Contributions inner;

    template <class Add>
    void contribute(std::size_t i, Add add) const {
        inner.contribute(
            i, [&](StatisticId statistic, Amount sum) { add(statistic, sum * inner.unit); });
    }
};

namespace {

// A branch may be one past the last, which leaves a row undecided.
void check_split(const Split& split, const Schema& schema) {
    require_sound(split.feature < schema.domains.size() && split.branches > 0 &&
                  split.branches <= limits::categories + 1 && split.rest <= split.branches &&
                  (split.unknown < split.branches || split.unknown == no_branch) &&
                  std::ranges::all_of(
                      split.routes,
                      [&](const Split::Route& route) { return route.branch < split.branches; }) &&
                  std::ranges::all_of(split.surrogates, [&](const Split& other) {
                      return other.feature < schema.domains.size();
                  }));
}

void check_weights(std::span<const Amount> weights) {
    require_sound(std::ranges::all_of(weights, [](Amount weight) { return weight >= 0; }) &&
                  std::accumulate(weights.begin(), weights.end(), Int128{0}) <= INT64_MAX);
}

} // namespace

void HistogramRequest::check(const Schema& schema) const {
    require_sound(schema.target.task == Task::Regression
                      ? layout.kind == HistogramLayout::Kind::Moments &&
                            layout.statistics > sum_statistic &&
                            layout.statistics <= squares_statistic + 1
                      : layout.kind == HistogramLayout::Kind::Classes &&
                            layout.statistics == schema.target.classes.size());
    require_sound(
        !stops.empty() && features.size() <= schema.domains.size() &&
        std::ranges::all_of(features, [&](FeatureId id) { return id < schema.domains.size(); }));
    std::vector<bool> is_checked(stops.size(), false);
    for (std::size_t i = 0; i < stops.size(); ++i) {
        if (stops[i].kind == RequestKind::BranchHistograms) {
            check_split(stops[i].split, schema);
            require_sound(stops[i].split.branches == 2 && stops[i].split.surrogates.empty());
        }
        if (i == 0) {
            continue;
        }
        require_sound(stops[i].parent < i);
        const Stop& parent = stops[stops[i].parent];
        require_sound(stops[i].branch < parent.split.branches &&
                      parent.decided.size() == parent.split.branches);
        if (!is_checked[stops[i].parent]) {
            check_split(parent.split, schema);
            check_weights(parent.decided);
            is_checked[stops[i].parent] = true;
        }
    }
}

void merge(HistogramBatch& counts, HistogramBatch other) {
    if (counts.empty()) {
        counts = std::move(other);
        return;
    }
    require_sound(other.empty() || other.size() == counts.size());
    for (std::size_t i = 0; i < other.size(); ++i) {
        check_interrupts();
        const NodeCounts more = std::move(other[i]);
        NodeCounts& found = counts[i];
        found.cases += more.cases;
        found.undecided = sound_sum(found.undecided, more.undecided);
        found.moments.merge(more.moments);
        found.sums = add_packed(found.sums, more.sums);
        found.histograms = add_packed(found.histograms, more.histograms);
        found.rows.reserve(found.rows.size() + more.rows.size());
        append_bytes(found.rows, view_of(more.rows));
    }
}

BatchCounter::BatchCounter(const HistogramRequest& request, const Chunk& chunk,
                           const Workers& workers)
    : request_(request), chunk_(chunk), workers_(workers),
      partitioner_(chunk.data(), request.missing, workers), children_(request.stops.size()),
      counts_(children_.size()), sums_(children_.size()), histograms_(children_.size()) {
    for (std::uint32_t stop = 0; stop < children_.size(); ++stop) {
        counts_[stop].moments = TargetMoments(chunk.data().schema);
        if (stop > 0) {
            children_[request.stops[stop].parent].push_back(stop);
        }
    }
}

void BatchCounter::add(Cases cases) {
    std::vector<std::pair<std::uint32_t, Cases>> pending;
    pending.emplace_back(0, std::move(cases));
    while (!pending.empty()) {
        const auto [stop, at_stop] = std::move(pending.back());
        pending.pop_back();
        const HistogramRequest::Stop& here = request_.stops[stop];
        if (here.kind != RequestKind::PassOn) {
            count_at(stop, at_stop);
        }
        if (children_[stop].empty()) {
            continue;
        }
        std::vector<Cases> parts = partitioner_.partition(at_stop, here.split, here.decided);
        counts_[stop].undecided += partitioner_.undecided_weight();
        for (const std::uint32_t child : children_[stop]) {
            if (Cases& part = parts[request_.stops[child].branch]; part.size() > 0) {
                pending.emplace_back(child, std::move(part));
            }
        }
    }
}

template <class Contributions>
void BatchCounter::add_to_histograms(std::uint32_t stop, const Contributions& adding,
                                     std::size_t statistics) {
    const Dataset& data = chunk_.data();
    const std::span cases(adding.cases.list);
    const AsAmounts<Contributions> amounts{adding};
    const auto place = [statistics](Code code, StatisticId statistic) {
        return code * statistics + statistic;
    };
    histograms_[stop].resize(request_.features.size());
    lanes_.clear();
    for (std::size_t at = 0; at < request_.features.size(); ++at) {
        workers_.checkpoint();
        const FeatureId feature = request_.features[at];
        GrowingHistogram& histogram = histograms_[stop][at];
        if (Amount* sums =
                histogram.make_room((data.schema.domains[feature].levels + 1) * statistics,
                                    cases.size() * Contributions::statistics_per_case)) {
            lanes_.push_back({&data.columns[feature], sums});
            continue;
        }
        for_each_code(data.columns[feature], cases, [&](std::size_t i, Code code) {
            amounts.contribute(i, [&](StatisticId statistic, Amount sum) {
                histogram.add(place(code, statistic), sum);
            });
        });
    }
    count_dense(amounts, cases, std::span<const Lane<Amount>>(lanes_), place, workers_);
}

void BatchCounter::count_at(std::uint32_t stop, const Cases& cases) {
    const Dataset& data = chunk_.data();
    const HistogramRequest::Stop& here = request_.stops[stop];
    const HistogramLayout layout = request_.layout;
    with_contributions(layout, data, cases, [&](const auto& adding) {
        sums_[stop].make_room(layout.statistics, cases.size() * layout.statistics_per_case());
        for (std::size_t i = 0; i < cases.size(); ++i) {
            adding.contribute(i, [&](StatisticId statistic, Amount sum) {
                sums_[stop].add(statistic, sum * adding.unit);
            });
        }
        if (here.kind == RequestKind::Histograms) {
            add_to_histograms(stop, adding, layout.statistics);
        }
    });
    counts_[stop].cases += cases.size();
    if (layout.kind == HistogramLayout::Kind::Moments) {
        counts_[stop].moments.add(data, cases);
    }
    if (here.kind == RequestKind::Rows) {
        carry_rows(chunk_, cases, counts_[stop].rows);
    } else if (here.kind == RequestKind::BranchHistograms) {
        const Cases decided = by_branch(data, here.split, cases);
        with_contributions({HistogramLayout::Kind::Classes, 2}, data, decided,
                           [&](const auto& adding) { add_to_histograms(stop, adding, 2); });
    }
}

HistogramBatch BatchCounter::finish() {
    for (std::size_t stop = 0; stop < counts_.size(); ++stop) {
        check_interrupts();
        NodeCounts& found = counts_[stop];
        if (found.cases > 0) {
            append_packed(found.sums, sums_[stop].take());
        }
        for (GrowingHistogram& histogram : std::exchange(histograms_[stop], {})) {
            append_packed(found.histograms, histogram.take());
        }
        found.histograms.shrink_to_fit();
        found.rows.shrink_to_fit();
    }
    return std::move(counts_);
}

} // namespace dt
