#include "core/engine/memory/memory_engine.hpp"

#include <numeric>

#include "core/data/segments.hpp"
#include "core/engine/memory/memory_source.hpp"
#include "core/grow/class_stats.hpp"
#include "core/grow/grower.hpp"

namespace dt {

NodeStats MemoryEngine::class_stats() const {
    Buffer<Row> labelled(data_.labels.size());
    std::iota(labelled.begin(), labelled.end(), 0);
    return dt::class_stats(data_, labelled);
}

GrownTree MemoryEngine::grow(const Policy& policy, PruningBound& bound, const Sampler& sampler,
                             Workers& workers) {
    MemorySource source(data_, sampler ? sampler(data_, draws_) : all_cases(data_), policy.layout,
                        policy.options.missing, workers);
    return dt::grow(source, policy, bound, workers);
}

ScoreSums MemoryEngine::score(const Model& model, const LeftOutBy& left_out, Workers& workers) {
    const Phase scoring(workers.progress, "scoring");
    const Predictor predictor(model);
    const LeftOut is_left_out = left_out ? left_out(data_, draws_) : nullptr;
    const std::size_t rows = data_.schema.rows;
    std::vector<ScoreSums> sums(workers.size());
    workers.run((rows + segment_rows - 1) / segment_rows, [&](std::size_t part,
                                                              std::size_t worker) {
        const std::size_t first = part * segment_rows;
        scoring.reach(static_cast<double>(first), static_cast<double>(rows));
        sums[worker].merge(score_rows(predictor, data_, first, std::min(rows, first + segment_rows),
                                      is_left_out, workers));
    });
    for (const ScoreSums& other : std::span(sums).subspan(1)) {
        sums.front().merge(other);
    }
    return sums.front();
}

ValueWeights MemoryEngine::value_weights(Workers& workers) {
    const std::size_t rows = data_.schema.rows;
    const std::size_t parts = (rows + segment_rows - 1) / segment_rows;
    std::vector<ValueWeights> weights(parts > 1 ? workers.size() : 1, ValueWeights(data_.schema));
    workers.run(parts, [&](std::size_t part, std::size_t worker) {
        workers.checkpoint();
        const std::size_t first = part * segment_rows;
        weights[worker % weights.size()].add(data_, first, std::min(rows, first + segment_rows));
    });
    for (const ValueWeights& other : std::span(weights).subspan(1)) {
        weights.front().merge(other);
    }
    return std::move(weights.front());
}

} // namespace dt
