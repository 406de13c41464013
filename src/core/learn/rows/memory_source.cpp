#include "core/learn/rows/memory_source.hpp"

namespace dt {

MemorySource::MemorySource(const Dataset& data, Cases cases, Workers& workers)
    : data_(&data), workers_(&workers), counters_(workers.size(), Counter(data, workers)),
      dividers_(workers.size(), Divider(data, workers)) {
    cases_.push_back(std::move(cases));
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
