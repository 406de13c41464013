#include "core/jobs/hosted_training.hpp"

#include "core/engine/passes/pass_engine.hpp"
#include "core/engine/spool/spool_engine.hpp"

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
    return dt::is_ensemble(options_.algorithm);
}

std::string HostedTraining::why_memory_needed() const {
    const Options options = options_.resolve(roles_.target.value().target.task, {.large = true});
    return options.algorithm == Algorithm::Rules  ? "algorithm rules needs the rows in memory"
           : options.prune == Prune::ReducedError ? "reduced-error pruning needs the rows in memory"
           : options.prune == Prune::Error && options.subtree_raising
               ? "subtree raising needs the rows in memory"
           : options_.max_bins == 0 ? "searching every cut needs the rows in memory"
                                    : "";
}

std::string HostedTraining::why_rows_needed() const {
    return is_ensemble() ? "an ensemble goes over them hundreds of times" : why_memory_needed();
}

// The estimate covers only the memory that reading the rows would take.
bool HostedTraining::looks_too_large() const {
    const std::size_t features = roles_.features.size();
    return limits::is_large(access_.expected_rows, features) &&
           access_.expected_rows * (2 * features + 10) > memory::available();
}

ResultSet HostedTraining::in_memory(bool has_fallback, Workers& workers) {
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
    ResultSet result = training.value().run(workers);
    notices_.insert(notices_.end(), training->notices().begin(), training->notices().end());
    excluded_ = training->excluded();
    return result;
}

ResultSet HostedTraining::run(Workers& workers) {
    access_ = host_.access();
    ResultSet result;
    const std::string need = why_memory_needed();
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

    SketchedTable table;
    const std::optional<Error> sketch_lack = lack_of_memory_in([&] {
        const Phase sketching(workers.progress, "surveying");
        table = sketch_table(
            roles_, options_.max_bins.value_or(limits::bins),
            [&](Request request) { return run_pass(std::move(request), workers); },
            access_.processes, notices_);
    });
    engine_.rows = table.rows.seen;
    if (table.schema.large && !sketch_lack) {
        return beyond_memory(table, workers).summary(table.rows, workers);
    }
    if (lack || sketch_lack) {
        throw Error(lack ? *lack : sketch_lack.value());
    }
    if (access_.is_sharded()) {
        engine_.reason = "a small table is learned from its rows";
        notices_.push_back({concat("the rows are streamed to this server, since ", engine_.reason),
                            concat("Shards do the counting for a table of over ",
                                   limits::small_table_rows, " rows.")});
    }
    return in_memory(false, workers);
}

Answer HostedTraining::run_pass(Request request, Workers& workers) {
    ++engine_.passes;
    if (access_.kind == Access::Kind::ReadOnce) {
        Pass pass(std::move(request), workers);
        host_.scan(
            [&](std::span<ColumnBatch> all, Workers&) {
                std::vector<ColumnBatch> batch = pass.format().columns_of(all);
                pass.append(batch);
                return true;
            },
            true);
        return pass.finish();
    }
    memory::return_to_system(); // The parallel workers will need it.
    const Bytes bytes = to_wire(request);
    const std::vector<std::size_t> places = std::exchange(request, {}).format.places;
    Answer answer;
    host_.run_pass(view_of(bytes), places,
                   [&](std::string_view part) { answer.merge(from_wire<Answer>(part)); });
    return answer;
}

Trained HostedTraining::beyond_memory(const SketchedTable& table, Workers& workers) try {
    excluded_ = roles_.excluded();
    if (!is_ensemble() && access_.kind != Access::Kind::ReadOnce) {
        engine_.name = access_.kind == Access::Kind::Citus ? "citus"
                       : access_.is_sharded()              ? "postgres_fdw"
                                                           : "passes";
        engine_.reason =
            access_.is_sharded() ? "the rows are on other servers, which count them" : too_large;
        PassEngine engine(table, access_,
                          [&](Request request) { return run_pass(std::move(request), workers); });
        return train(engine, options_, wants_score_, workers, notices_);
    }
    engine_.name = "spool";
    engine_.reason =
        concat(too_large, ", and ", is_ensemble() ? why_rows_needed() : access_.obstacle);
    const std::size_t margin_bytes =
        options_.algorithm >= Algorithm::Boosting ? 12 * table.schema.target.classes.size() : 0;
    SpoolEngine engine(table, host_, margin_bytes + (is_ensemble() ? 64 : 0), workers);
    Trained result = train(engine, options_, wants_score_, workers, notices_);
    engine_.passes += 1 + engine.spool.passes();
    return result;
} catch (const memory::Exhausted&) {
    throw Error(
        Fault::MemoryLimit,
        concat("the tree and its counts need more than ", memory::size_text(memory::limit()),
               " of memory, which is decision_tree.memory_limit"),
        concat("Try SET decision_tree.memory_limit = '", memory::size_text(4 * memory::limit()),
               "', or keep the tree smaller with max_depth, max_leaves or min_leaf."));
}

} // namespace dt
