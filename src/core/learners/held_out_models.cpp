#include "core/learners/held_out_models.hpp"

#include "core/engine/memory/memory_engine.hpp"
#include "core/learners/learner.hpp"

namespace dt {

Row copy_row(const Dataset& data, Row row, Chunk& into) {
    const Row at = into.rows();
    into.resize(at + 1);
    for (std::size_t feature = 0; feature < data.columns.size(); ++feature) {
        into.set_code(feature, at, data.columns[feature][row]);
    }
    data.labels.empty() ? into.set_number(at, data.numbers[row])
                        : into.set_label(at, data.labels[row]);
    if (into.has_weights()) {
        into.set_weight(at, data.weights[row]);
    }
    return at;
}

std::size_t
for_each_held_out_model(const Dataset& data, const RowDraws& draws, Options options,
                        Workers& workers,
                        const std::function<void(const Model&, std::span<const Side>)>& visit) {
    constexpr std::size_t most_folds = 5;
    constexpr std::size_t enough_rows = 4000;
    const Phase scoring(workers.progress, "scoring");
    options.interval = 0;
    std::size_t folds = std::min(most_folds, 1 + enough_rows * most_folds / data.schema.rows);
    if (const Blocks* blocks = draws.blocks()) {
        folds = std::clamp<std::size_t>(blocks->group_count(), 1, folds);
    }
    for (std::size_t fold = 0; fold < folds; ++fold) {
        scoring.reach(static_cast<double>(fold), static_cast<double>(folds));
        const Buffer<Side> sides = hold_out(data, draws, 1.0 / most_folds, fold);
        Chunk others(data.schema, !data.weights.empty(), data.schema.rows);
        for (Row row = 0; row < data.schema.rows; ++row) {
            if (sides[row] == Side::Training) {
                copy_row(data, row, others);
            }
        }
        if (others.rows() > 0) {
            MemoryEngine part(others.data());
            std::vector<Notice> ignored;
            visit(learn(part, options, workers, ignored), sides);
        }
    }
    return folds;
}

} // namespace dt
