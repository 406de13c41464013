#include "core/learn/passes/census.hpp"

#include <numeric>

#include "core/base/interrupts.hpp"
#include "core/base/limits.hpp"
#include "core/learn/passes/carried_rows.hpp"
#include "core/learn/rows/contributions.hpp"

namespace dt {
namespace {

struct Gradients {
    static constexpr std::size_t slots_per_case = 3;
    static constexpr Amount unit = 1;
    const Cases& cases;
    std::span<const Amount> hessians;
    Amount one;

    template <class Add>
    void contribute(std::size_t i, Add add) const {
        add(weight_slot, cases.weights.empty() ? one : cases.weights[i]);
        add(gradient_slot, cases.sums[i]);
        add(hessian_slot, hessians[cases.list[i].row]);
    }
};

// A branch may be one past the last, which leaves a row undecided.
void check_test(const Test& test, const Schema& schema) {
    require_sound(
        test.feature < schema.domains.size() && test.branches > 0 &&
        test.branches <= limits::categories + 1 && test.rest <= test.branches &&
        (test.unknown < test.branches || test.unknown == no_branch) &&
        std::ranges::all_of(
            test.routes, [&](const Test::Route& route) { return route.branch < test.branches; }) &&
        std::ranges::all_of(test.surrogates, [&](const Test& other) {
            return other.feature < schema.domains.size();
        }));
}

void check_weights(std::span<const Amount> weights) {
    require_sound(std::ranges::all_of(weights, [](Amount weight) { return weight >= 0; }) &&
                  std::accumulate(weights.begin(), weights.end(), Int128{0}) <= INT64_MAX);
}

} // namespace

void Itinerary::check(const Schema& schema) const {
    require_sound(schema.target.task == Task::Regression
                      ? statistic.kind == Statistic::Kind::Moments && statistic.slots > sum_slot &&
                            statistic.slots <= squares_slot + 1
                      : statistic.kind == Statistic::Kind::Classes &&
                            statistic.slots == schema.target.classes.size());
    require_sound(
        !stops.empty() && features.size() <= schema.domains.size() &&
        std::ranges::all_of(features, [&](FeatureId id) { return id < schema.domains.size(); }));
    std::vector<bool> is_checked(stops.size(), false);
    for (std::size_t i = 0; i < stops.size(); ++i) {
        if (stops[i].errand == Errand::BranchTables) {
            check_test(stops[i].test, schema);
            require_sound(stops[i].test.branches == 2 && stops[i].test.surrogates.empty());
        }
        if (i == 0) {
            continue;
        }
        require_sound(stops[i].parent < i);
        const Stop& parent = stops[stops[i].parent];
        require_sound(stops[i].branch < parent.test.branches &&
                      parent.decided.size() == parent.test.branches);
        if (!is_checked[stops[i].parent]) {
            check_test(parent.test, schema);
            check_weights(parent.decided);
            is_checked[stops[i].parent] = true;
        }
    }
}

void merge(Census& census, Census other) {
    if (census.empty()) {
        census = std::move(other);
        return;
    }
    require_sound(other.empty() || other.size() == census.size());
    for (std::size_t i = 0; i < other.size(); ++i) {
        check_interrupts();
        const Findings more = std::move(other[i]);
        Findings& found = census[i];
        found.cases += more.cases;
        found.undecided = sound_sum(found.undecided, more.undecided);
        found.moments.merge(more.moments);
        found.sums = add_packed(found.sums, more.sums);
        found.tables = add_packed(found.tables, more.tables);
        found.rows.reserve(found.rows.size() + more.rows.size());
        append_bytes(found.rows, view_of(more.rows));
    }
}

CensusTaker::CensusTaker(const Itinerary& itinerary, const Chunk& chunk, const Workers& workers)
    : itinerary_(itinerary), chunk_(chunk), workers_(workers),
      divider_(chunk.data(), itinerary.missing, workers), children_(itinerary.stops.size()),
      census_(children_.size()), sums_(children_.size()), tables_(children_.size()) {
    for (std::uint32_t stop = 0; stop < children_.size(); ++stop) {
        census_[stop].moments = TargetMoments(chunk.data().schema);
        if (stop > 0) {
            children_[itinerary.stops[stop].parent].push_back(stop);
        }
    }
}

void CensusTaker::add(Cases cases, std::span<const Amount> hessians) {
    std::vector<std::pair<std::uint32_t, Cases>> pending;
    pending.emplace_back(0, std::move(cases));
    while (!pending.empty()) {
        const auto [stop, at_stop] = std::move(pending.back());
        pending.pop_back();
        const Itinerary::Stop& here = itinerary_.stops[stop];
        if (here.errand != Errand::PassOn) {
            count_at(stop, at_stop, hessians);
        }
        if (children_[stop].empty()) {
            continue;
        }
        std::vector<Cases> parts = divider_.divide(at_stop, here.test, here.decided);
        census_[stop].undecided += divider_.undecided_weight();
        for (const std::uint32_t child : children_[stop]) {
            if (Cases& part = parts[itinerary_.stops[child].branch]; part.size() > 0) {
                pending.emplace_back(child, std::move(part));
            }
        }
    }
}

template <class Contributions>
void CensusTaker::add_to_tables(std::uint32_t stop, const Contributions& adding,
                                std::size_t slots) {
    const Dataset& data = chunk_.data();
    tables_[stop].resize(itinerary_.features.size());
    for (std::size_t at = 0; at < itinerary_.features.size(); ++at) {
        workers_.checkpoint();
        const FeatureId feature = itinerary_.features[at];
        tables_[stop][at].add((data.schema.domains[feature].levels + 1) * slots,
                              adding.cases.size() * Contributions::slots_per_case, [&](auto add) {
                                  for_each_code(data.columns[feature], adding.cases,
                                                [&, unit = adding.unit](std::size_t i, Code code) {
                                                    adding.contribute(
                                                        i, [&](Slot slot, Amount sum) {
                                                            add(code * slots + slot, sum * unit);
                                                        });
                                                });
                              });
    }
}

void CensusTaker::count_at(std::uint32_t stop, const Cases& cases,
                           std::span<const Amount> hessians) {
    const Dataset& data = chunk_.data();
    const Itinerary::Stop& here = itinerary_.stops[stop];
    const Statistic statistic = itinerary_.statistic;
    const auto count = [&](const auto& adding) {
        sums_[stop].add(statistic.slots, cases.size() * statistic.slots_per_case(), [&](auto add) {
            for (std::size_t i = 0; i < cases.size(); ++i) {
                adding.contribute(i, [&](Slot slot, Amount sum) { add(slot, sum * adding.unit); });
            }
        });
        if (here.errand == Errand::Tables) {
            add_to_tables(stop, adding, statistic.slots);
        }
    };
    hessians.empty() ? with_contributions(statistic, data, cases, count)
                     : count(Gradients{cases, hessians, data.schema.weights.one()});
    census_[stop].cases += cases.size();
    if (statistic.kind == Statistic::Kind::Moments && hessians.empty()) {
        census_[stop].moments.add(data, cases);
    }
    if (here.errand == Errand::Rows) {
        carry_rows(chunk_, cases, census_[stop].rows);
    } else if (here.errand == Errand::BranchTables) {
        const Cases decided = by_branch(data, here.test, cases);
        with_contributions({Statistic::Kind::Classes, 2}, data, decided,
                           [&](const auto& adding) { add_to_tables(stop, adding, 2); });
    }
}

Census CensusTaker::finish() {
    for (std::size_t stop = 0; stop < census_.size(); ++stop) {
        check_interrupts();
        Findings& found = census_[stop];
        if (found.cases > 0) {
            append_packed(found.sums, sums_[stop].take());
        }
        for (GrowingTable& table : std::exchange(tables_[stop], {})) {
            append_packed(found.tables, table.take());
        }
        found.tables.shrink_to_fit();
        found.rows.shrink_to_fit();
    }
    return std::move(census_);
}

} // namespace dt
