#include "core/learners/held_out_score.hpp"

#include "core/data/chunk.hpp"
#include "core/engine/hold_out.hpp"
#include "core/engine/memory/memory_engine.hpp"
#include "core/learners/learner.hpp"

namespace dt {
namespace {

void copy_training_rows(const Dataset& data, std::span<const Side> sides, Chunk& into) {
    for (Row row = 0; row < data.schema.rows; ++row) {
        if (sides[row] != Side::Training) {
            continue;
        }
        const std::size_t at = into.rows();
        into.resize(at + 1);
        for (std::size_t feature = 0; feature < data.columns.size(); ++feature) {
            into.set_code(feature, at, data.columns[feature][row]);
        }
        data.labels.empty() ? into.set_number(at, data.numbers[row])
                            : into.set_label(at, data.labels[row]);
        if (into.has_weights()) {
            into.set_weight(at, data.weights[row]);
        }
    }
}

} // namespace

std::optional<Score> cross_validated_score(Engine& engine, const Options& options,
                                           Workers& workers) {
    constexpr std::size_t most_folds = 5;
    constexpr std::size_t enough_rows = 4000;
    if (engine.schema().large || !can_hold_out(engine)) {
        return std::nullopt;
    }
    const Phase scoring(workers.progress, "scoring");
    const Dataset& data = *engine.dataset();
    const RowDraws draws(data, options.seed, workers);
    std::size_t folds = std::min(most_folds, 1 + enough_rows * most_folds / data.schema.rows);
    if (const Blocks* blocks = draws.blocks()) {
        folds = std::clamp<std::size_t>(blocks->group_count(), 1, folds);
    }
    ScoreSums sums;
    for (std::size_t fold = 0; fold < folds; ++fold) {
        scoring.reach(static_cast<double>(fold), static_cast<double>(folds));
        const Buffer<Side> sides = hold_out(data, draws, 1.0 / most_folds, fold);
        Chunk others(data.schema, !data.weights.empty(), data.schema.rows);
        copy_training_rows(data, sides, others);
        if (others.rows() == 0) {
            continue;
        }
        MemoryEngine part(others.data());
        std::vector<Notice> ignored;
        const Model model = learn(part, options, workers, ignored);
        sums.merge(score_rows(
            Predictor(model), data, 0, data.schema.rows,
            [&](Row row, std::uint32_t) { return sides[row] == Side::HeldOut; }, workers));
    }
    return sums.score(data.schema, folds > 1 ? "cross-validated" : "validation");
}

} // namespace dt
