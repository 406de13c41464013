#include "core/learners/held_out_score.hpp"

#include "core/learners/held_out_models.hpp"

namespace dt {

std::optional<Score> cross_validated_score(Engine& engine, const Options& options,
                                           Workers& workers) {
    if (engine.schema().large || !can_hold_out(engine)) {
        return std::nullopt;
    }
    const Dataset& data = *engine.dataset();
    ScoreSums sums;
    const std::size_t folds = for_each_held_out_model(
        data, RowDraws(data, options.seed, workers), options, workers,
        [&](const Model& model, std::span<const Side> sides) {
            sums.merge(score_rows(
                Predictor(model), data, 0, data.schema.rows,
                [&](Row row, std::uint32_t) { return sides[row] == Side::HeldOut; }, workers));
        });
    return sums.score(data.schema, folds > 1 ? "cross-validated" : "validation");
}

} // namespace dt
