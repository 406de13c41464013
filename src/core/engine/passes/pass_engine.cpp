#include "core/engine/passes/pass_engine.hpp"

#include "core/engine/passes/pass_grower.hpp"
#include "core/model/model_json.hpp"

namespace dt {

Answer PassEngine::ask(std::optional<HistogramRequest> histograms, std::string model) {
    const std::size_t chunk_rows = rows_per_chunk(shape_.row_bytes(), access_.processes);
    Answer answer = run_(
        {table_.format, {}, table_.mapper, chunk_rows, std::move(histograms), std::move(model)});
    require_unchanged(answer.rows.used == table_.rows.used);
    return answer;
}

GrownTree PassEngine::grow(const Policy& policy, PruningBound& bound, const Sampler& /*sampler*/,
                           Workers& workers) {
    const auto run_pass = [this](const HistogramRequest& request) {
        return ask(request, {}).counts;
    };
    return grow_in_passes(
        {run_pass, &shape_, access_.processes, !access_.is_sharded(), has_weights()}, policy, bound,
        workers, &at_root_.emplace(schema()));
}

ScoreSums PassEngine::score(const Model& model, const LeftOutBy& /*left_out*/, Workers& workers) {
    const Phase scoring(workers.progress, "scoring");
    return ask({}, write_model(model, workers)).score;
}

} // namespace dt
