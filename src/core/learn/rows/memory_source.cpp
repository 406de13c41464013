#include "core/learn/rows/memory_source.hpp"

namespace dt {

MemorySource::MemorySource(const Dataset& data, Cases cases, Statistic statistic, Missing missing,
                           Workers& workers)
    : data_(&data), workers_(&workers),
      counters_(workers.size(), Counter(data, statistic, workers)),
      branch_counters_(workers.size(), Counter(data, {Statistic::Kind::Classes, 2}, workers)),
      dividers_(workers.size(), Divider(data, missing, workers)) {
    cases_.push_back(std::move(cases));
}

void MemorySource::put(NodeId node, Cases cases) {
    cases_.resize(std::max<std::size_t>(cases_.size(), node + 1));
    cases_[node] = std::move(cases);
}

void MemorySource::count_branches(NodeId node, const Test& test,
                                  std::span<const FeatureId> features, std::size_t worker,
                                  const Visit& visit) {
    branch_counters_[worker].count(by_branch(*data_, test, cases_[node]), features, visit);
}

std::vector<std::vector<Totals>> MemorySource::divide(std::span<const Division> divisions) {
    for (const Division& division : divisions) {
        cases_.resize(
            std::max<std::size_t>(cases_.size(), division.first_child + division.test->branches));
    }
    std::vector<std::vector<Totals>> totals(divisions.size());
    workers_->run(divisions.size(), [&](std::size_t i, std::size_t worker) {
        const Division& division = divisions[i];
        NodeId child = division.first_child;
        for (Cases& part : dividers_[worker].divide(cases_[division.node], *division.test)) {
            totals[i].push_back(counters_[worker].totals(part));
            cases_[child++] = std::move(part);
        }
        forget(division.node);
    });
    return totals;
}

} // namespace dt
