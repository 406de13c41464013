// A model's score on a spooled table.
#pragma once

#include "core/learn/passes/spool.hpp"

namespace dt {

// For each part, `judge` calls its second argument with the trees that may judge that part's rows.
using ScorePart = std::function<ScoreSums(const LeftOut&)>;
using Judge = std::function<ScoreSums(const Spool::Part&, const ScorePart&)>;

inline ScoreSums score_spool(const Model& model, Spool& spool, Workers& workers,
                             const Judge& judge) {
    const Phase scoring(workers.progress, "scoring");
    const Predictor predictor(model);
    std::mutex adding;
    ScoreSums all;
    spool.for_each([&](const Spool::Part& part) {
        const ScoreSums sums = judge(part, [&](const LeftOut& is_left_out) {
            return score_rows(predictor, part.data, 0, part.data.schema.rows, is_left_out, workers);
        });
        const std::lock_guard lock(adding);
        all.merge(sums);
    });
    return all;
}

} // namespace dt
