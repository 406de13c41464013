#include "core/jobs/hosted_training.hpp"

#include "core/engine/memory/memory_engine.hpp"
#include "core/engine/passes/pass_engine.hpp"
#include "core/engine/spool/spool_engine.hpp"
#include "core/jobs/memory_need.hpp"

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

std::string HostedTraining::why_rows_needed() const {
    const Options options = options_.resolve(roles_.target.value().target.task, {.large = true});
    return options.algorithm == Algorithm::Rules  ? "algorithm rules needs the rows in memory"
           : options.prune == Prune::ReducedError ? "reduced-error pruning needs the rows in memory"
           : options.prune == Prune::Error && options.subtree_raising
               ? "subtree raising needs the rows in memory"
           : options.interval > 0   ? "an interval needs the rows in memory"
           : options_.max_bins == 0 ? "searching every cut needs the rows in memory"
                                    : "";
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

// An ensemble gets its rows in any case, so it has no need to fail where the shards cannot bin
// them.
ResultSet HostedTraining::run(Workers& workers) {
    access_ = host_.access();
    if (!is_ensemble() || !access_.is_sharded()) {
        return by_best_engine(workers);
    }
    const Roles given = roles_;
    try {
        return by_best_engine(workers);
    } catch (const Error& error) {
        if (has_rows_ ||
            (error.fault() != Fault::RowsChanged && error.fault() != Fault::MemoryLimit)) {
            throw;
        }
        const bool has_changed = error.fault() == Fault::RowsChanged;
        access_.obstacle = has_changed ? "they changed while the shards binned them"
                                       : "the shards have too little memory to bin them";
        notices_ = {{concat("the rows are streamed to this server, since ", access_.obstacle),
                     has_changed ? "Leave out the rows that change."
                                 : "Raise decision_tree.memory_limit, here and on the shards."}};
    }
    roles_ = given;
    access_.kind = Access::Kind::ReadOnce;
    access_.processes = 1;
    engine_ = {.passes = engine_.passes, .rows = {}};
    return by_best_engine(workers);
}

ResultSet HostedTraining::by_best_engine(Workers& workers) {
    ResultSet result;
    const std::string need = why_rows_needed();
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
    const std::optional<Error> sketch_lack = lack_of_memory_in([&] { table = survey(workers); });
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
        has_rows_ = true;
    }
    return in_memory(false, workers);
}

SketchedTable HostedTraining::survey(Workers& workers) try {
    const Phase surveying(workers.progress, "surveying");
    return sketch_table(
        roles_, options_.max_bins.value_or(limits::bins),
        [&](Request request) { return run_pass(std::move(request), workers); }, access_.processes,
        notices_);
} catch (const memory::Exhausted&) {
    refuse_memory_for({roles_, &options_, access_.expected_rows, 0, workers.size(), true});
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
    host_.run_pass(view_of(bytes), places, [&](std::string_view bytes_of_part) {
        auto part = from_wire<Answer>(bytes_of_part);
        largest_shard_ = std::max(largest_shard_, part.rows.used);
        answer.merge(std::move(part));
    });
    return answer;
}

Trained HostedTraining::by_passes(const SketchedTable& table, Workers& workers) {
    PassEngine engine(table, access_,
                      [&](Request request) { return run_pass(std::move(request), workers); });
    return train(engine, options_, wants_score_, workers, notices_);
}

Trained HostedTraining::by_spool(const SketchedTable& table, const RowFeed& feed,
                                 Workers& workers) {
    const std::size_t margin_bytes =
        options_.algorithm >= Algorithm::Boosting ? 12 * table.schema.target.classes.size() : 0;
    SpoolEngine engine(table, feed, host_, margin_bytes + (is_ensemble() ? 64 : 0), workers);
    has_rows_ = true;
    Trained result = train(engine, options_, wants_score_, workers, notices_);
    engine_.passes += (access_.is_sharded() ? 0 : 1) + engine.spool.passes();
    return result;
}

// Returns nothing if the rows need a spool, which leaves more memory for the answers.
std::optional<Chunk> HostedTraining::fetch_all(const SketchedTable& table, const RowFeed& feed,
                                               Workers& workers) const {
    constexpr std::size_t least_working_bytes = 32;
    const std::size_t for_spool = memory::limit() / 10; // The rows may yet have to move there.
    const std::uint64_t rows = table.schema.rows;
    if (rows > limits::rows ||
        rows * table.binned_row_bytes() + std::max(rows * least_working_bytes, for_spool) >=
            memory::available()) {
        return std::nullopt;
    }
    const std::size_t passes = engine_.passes;
    try {
        const Phase reading(workers.progress, "reading");
        Chunk all(table.schema, table.mapper.has_weights, rows + 1); // It is never full.
        feed(all, refuse_changed_rows);
        return all;
    } catch (const memory::Exhausted&) {
        return std::nullopt;
    } catch (const Error& error) {
        // A shard that has refused one slice would refuse a larger one.
        if (error.fault() != Fault::MemoryLimit || engine_.passes > passes) {
            throw;
        }
        return std::nullopt;
    }
}

Trained HostedTraining::on_rows_from_shards(const SketchedTable& table, Workers& workers) {
    const RowFeed feed = rows_from_shards(table, host_, largest_shard_, engine_.passes);
    std::optional<Chunk> all = fetch_all(table, feed, workers);
    if (!all) {
        return by_spool(table, feed, workers);
    }
    has_rows_ = true;
    const std::size_t notices = notices_.size();
    std::optional<Trained> result;
    lack_of_memory_in([&] {
        MemoryEngine engine(all.value().data());
        result = train(engine, options_, wants_score_, workers, notices_);
    });
    if (result) {
        return std::move(*result);
    }
    notices_.resize(notices);
    return by_spool(table, rows_from_memory(all), workers);
}

Trained HostedTraining::beyond_memory(const SketchedTable& table, Workers& workers) try {
    excluded_ = roles_.excluded();
    if (access_.is_sharded()) {
        engine_.name = access_.kind == Access::Kind::Citus ? "citus" : "postgres_fdw";
        engine_.reason = concat("the rows are on other servers, which ",
                                is_ensemble() ? "bin" : "count", " them");
        return is_ensemble() ? on_rows_from_shards(table, workers) : by_passes(table, workers);
    }
    engine_.name = "spool";
    if (is_ensemble() || access_.kind == Access::Kind::ReadOnce) {
        engine_.reason = concat(too_large, ", and ",
                                is_ensemble() ? "an ensemble goes over them hundreds of times"
                                              : access_.obstacle);
        return by_spool(table, rows_by_scan(table, host_), workers);
    }
    // A pass over binned rows takes a small part of the time of one over the table.
    engine_.reason = too_large;
    try {
        if (table.schema.rows <= limits::rows &&
            table.schema.rows * table.binned_row_bytes() <= access_.spare_file_bytes) {
            return by_spool(table, rows_by_scan(table, host_), workers);
        }
    } catch (const Error& error) {
        if (error.fault() != Fault::DiskFull) {
            throw;
        }
    }
    engine_.name = "passes";
    engine_.reason = concat(too_large, ", nor their bins in temporary space");
    return by_passes(table, workers);
} catch (const memory::Exhausted&) {
    refuse_memory_for({roles_, &options_, table.rows.used, table.schema.target.classes.size(),
                       workers.size(), true});
}

} // namespace dt
