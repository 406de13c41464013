#include "core/engine/memory/memory_source.hpp"

namespace dt {

MemorySource::MemorySource(const Dataset& data, Cases cases, HistogramLayout layout,
                           Missing missing, Workers& workers)
    : data_(&data), workers_(&workers),
      builders_(workers.size(), HistogramBuilder(data, layout, workers)),
      branch_builders_(workers.size(),
                       HistogramBuilder(data, {HistogramLayout::Kind::Classes, 2}, workers)),
      partitioners_(workers.size(), Partitioner(data, missing, workers)) {
    cases_.emplace_back() = std::move(cases);
}

void MemorySource::put(NodeId node, Cases cases) {
    cases_.resize(std::max<std::size_t>(cases_.size(), node + 1));
    cases_[node] = std::move(cases);
}

void MemorySource::count_branches(NodeId node, const Split& split,
                                  std::span<const FeatureId> features, std::size_t worker,
                                  const Visit& visit) {
    branch_builders_[worker].count(by_branch(*data_, split, cases_[node]), features, visit);
}

void MemorySource::count_first_branch(NodeId node, const Split& split,
                                      std::span<const FeatureId> features, const Visit& visit) {
    builders_.front().count(partitioners_.front().partition(cases_[node], split).front(), features,
                            visit);
}

std::vector<std::vector<NodeStats>> MemorySource::partition(std::span<const NodeSplit> splits) {
    for (const auto& [node, split, first_child] : splits) {
        cases_.resize(std::max<std::size_t>(cases_.size(), first_child + split->branches));
    }
    std::vector<std::vector<NodeStats>> stats(splits.size());
    workers_->run(splits.size(), [&](std::size_t i, std::size_t worker) {
        auto [node, split, child] = splits[i];
        for (Cases& part : partitioners_[worker].partition(cases_[node], *split)) {
            stats[i].push_back(builders_[worker].stats(part));
            cases_[child++] = std::move(part);
        }
        forget(node);
    });
    return stats;
}

} // namespace dt
