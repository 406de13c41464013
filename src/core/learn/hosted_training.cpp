#include "core/learn/hosted_training.hpp"

#include "core/learn/ensemble/ensembles.hpp"
#include "core/learn/learner.hpp"
#include "core/learn/passes/spool_score.hpp"
#include "core/learn/tree_learner.hpp"
#include "core/model/model_json.hpp"

namespace dt {
namespace {

constexpr std::string_view too_large = "the rows do not fit in decision_tree.memory_limit";

// Runs `work`, and returns its error if that is a lack of memory.
template <class Work>
std::optional<Error> lack_of_memory_in(Work work) {
    try {
        work();
        return std::nullopt;
    } catch (const Error& error) {
        if (error.fault() != Fault::MemoryLimit) {
            throw;
        }
        memory::return_to_system();
        return error;
    }
}

} // namespace

HostedTraining::HostedTraining(Roles roles, GivenOptions options, bool wants_score, Host& host)
    : roles_(std::move(roles)), options_(std::move(options)), wants_score_(wants_score),
      host_(host) {
    engine_.passes = 0;
}

bool HostedTraining::is_ensemble() const {
    return options_.algorithm == Algorithm::Forest || options_.algorithm == Algorithm::Boosting;
}

std::string HostedTraining::need_for_memory() const {
    const Options options = options_.resolve(roles_.target.target.task, {.large = true});
    return options.algorithm == Algorithm::Rules  ? "algorithm rules needs the rows in memory"
           : options.prune == Prune::ReducedError ? "reduced-error pruning needs the rows in memory"
           : options.prune == Prune::Error && options.subtree_raising
               ? "subtree raising needs the rows in memory"
           : options_.max_bins == 0 ? "searching every cut needs the rows in memory"
                                    : "";
}

std::string HostedTraining::need_for_rows() const {
    return is_ensemble() ? "an ensemble goes over them hundreds of times" : need_for_memory();
}

// By what reading alone would take.
bool HostedTraining::looks_too_large() const {
    const std::size_t features = roles_.features.size();
    return limits::is_large(access_.expected_rows, features) &&
           access_.expected_rows * (2 * features + 10) > memory::available();
}

Sheet HostedTraining::in_memory(bool has_fallback, Workers& workers) {
    std::optional<Training> training(std::in_place, roles_, options_, wants_score_);
    std::optional<Error> lack;
    training->expect_rows(access_.expected_rows);
    ++engine_.passes;
    {
        const Phase reading(workers.progress, "reading");
        host_.scan(
            [&](std::span<ColumnBatch> batch, Workers& readers) {
                if (!lack) {
                    lack = lack_of_memory_in([&] { training.value().append(batch, readers); });
                }
                if (lack) {
                    training.reset();
                }
                return !lack;
            },
            has_fallback);
    }
    if (lack) {
        throw Error(*lack);
    }
    Sheet result = training.value().finish(workers);
    notices_.insert(notices_.end(), training->notices().begin(), training->notices().end());
    excluded_ = training->excluded();
    return result;
}

Sheet HostedTraining::finish(Workers& workers) {
    Sheet result;
    const std::string need = need_for_memory();
    std::optional<Error> lack;
    if (!need.empty() || (!access_.is_sharded() && !looks_too_large())) {
        lack = lack_of_memory_in([&] { result = in_memory(need.empty(), workers); });
        if (!lack) {
            return result;
        }
        if (!need.empty()) {
            throw Error(Fault::MemoryLimit, lack->what(),
                        concat(lack->hint(), " It cannot go by passes, since ", need, "."));
        }
    }

    SurveyedTable table;
    const std::optional<Error> survey_lack = lack_of_memory_in([&] {
        const Phase surveying(workers.progress, "surveying");
        table = survey_table(
            roles_, options_.max_bins.value_or(limits::bins),
            [&](Request request) { return run(std::move(request), workers); }, access_.processes,
            notices_);
    });
    engine_.rows = table.rows.seen;
    if (table.schema.large && !survey_lack) {
        return in_passes(table, workers);
    }
    if (lack || survey_lack) {
        throw Error(lack ? *lack : survey_lack.value());
    }
    if (access_.is_sharded()) {
        engine_.reason = "a small table is learned from its rows";
        notices_.push_back({concat("the rows are streamed to this server, since ", engine_.reason),
                            concat("Shards do the counting for a table of over ",
                                   limits::small_table_rows, " rows.")});
    }
    return in_memory(false, workers);
}

Answer HostedTraining::run(Request request, Workers& workers) {
    ++engine_.passes;
    if (access_.kind == Access::Kind::ReadOnce) {
        const RowFormat format = request.format;
        Pass pass(std::move(request), workers);
        host_.scan(
            [&](std::span<ColumnBatch> all, Workers&) {
                std::vector<ColumnBatch> batch = format.columns_of(all);
                pass.append(batch);
                return true;
            },
            true);
        return pass.finish();
    }
    memory::return_to_system(); // for the parallel workers
    const Bytes bytes = to_wire(request);
    const std::vector<std::size_t> places = std::exchange(request, {}).format.places;
    Answer answer;
    host_.run_pass(view_of(bytes), places,
                   [&](std::string_view part) { answer.merge(from_wire<Answer>(part)); });
    return answer;
}

Sheet HostedTraining::in_passes(const SurveyedTable& table, Workers& workers) {
    const Options options = options_.resolve(table.schema);
    const Policy policy(options, table.schema, table.classes);
    Model model = model_without_trees(policy);
    std::optional<Score> score;
    try {
        score = is_ensemble() || access_.kind == Access::Kind::ReadOnce
                    ? grow_from_spool(model, table, policy, workers)
                    : grow_in_place(model, table, policy, workers);
    } catch (const memory::Exhausted&) {
        throw Error(
            Fault::MemoryLimit,
            concat("the tree and its counts need more than ", memory::size_text(memory::limit()),
                   " of memory, which is decision_tree.memory_limit"),
            concat("Try SET decision_tree.memory_limit = '", memory::size_text(4 * memory::limit()),
                   "', or keep the tree smaller with max_depth, max_leaves or min_leaf."));
    }
    advise_on_shape(model, notices_);
    excluded_ = roles_.excluded();
    return training_result(model, score, table.rows.used, table.rows.skipped(), workers);
}

void HostedTraining::grow_tree(Model& model, Counting counting, const Policy& policy,
                               Workers& workers) {
    PassSource source(std::move(counting), policy, workers);
    model.trees.push_back(
        store_and_advise(learn_tree(source, policy, workers), policy, workers, notices_));
}

std::optional<Score> HostedTraining::grow_in_place(Model& model, const SurveyedTable& table,
                                                   const Policy& policy, Workers& workers) {
    engine_.name = access_.kind == Access::Kind::Citus ? "citus"
                   : access_.is_sharded()              ? "postgres_fdw"
                                                       : "passes";
    engine_.reason =
        access_.is_sharded() ? "the rows are on other servers, which count them" : too_large;
    const Chunk shape(table.coding.schema(table.format), table.coding.has_weights, 1);
    const auto ask = [&](std::optional<Itinerary> itinerary, std::string json) {
        Answer answer = run({table.format,
                             {},
                             table.coding,
                             rows_per_chunk(shape.row_bytes(), access_.processes),
                             std::move(itinerary),
                             std::move(json)},
                            workers);
        require_unchanged(answer.rows.used == table.rows.used);
        return answer;
    };
    grow_tree(model,
              {[&](const Itinerary& itinerary) { return ask(itinerary, {}).census; }, &shape,
               access_.processes, !access_.is_sharded(), shape.has_weights()},
              policy, workers);
    if (!wants_score_) {
        return std::nullopt;
    }
    const Phase scoring(workers.progress, "scoring");
    return ask({}, write_model(model, workers)).score.score(table.schema, "training");
}

std::optional<Score> HostedTraining::grow_from_spool(Model& model, const SurveyedTable& table,
                                                     const Policy& policy, Workers& workers) {
    engine_.name = "spool";
    engine_.reason =
        concat(too_large, ", and ", is_ensemble() ? need_for_rows() : access_.obstacle);
    const std::size_t margin_bytes =
        options_.algorithm == Algorithm::Boosting ? 12 * table.schema.target.classes.size() : 0;
    Spool spool(table, host_, margin_bytes + (is_ensemble() ? 64 : 0), workers);
    if (options_.algorithm == Algorithm::Forest) {
        grow_forest(model, spool, policy, workers);
    } else if (options_.algorithm == Algorithm::Boosting) {
        grow_boosted(model, spool, policy, workers);
    } else {
        const auto add_all = [](const Spool::Part& part, CensusTaker& taker) {
            taker.add(all_cases(part.data));
        };
        grow_tree(model, spool.counting(add_all, true, spool.has_weights()), policy, workers);
    }
    std::optional<Score> score = model.score;
    if (!score && wants_score_) {
        score = score_spool(model, spool, workers, [](const Spool::Part&, const ScorePart& all) {
                    return all(nullptr);
                }).score(table.schema, "training");
    }
    engine_.passes += 1 + spool.passes();
    return score;
}

} // namespace dt
