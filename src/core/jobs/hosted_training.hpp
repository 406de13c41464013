// One call of fit or train. It asks the host for the rows, and chooses the engine: memory where the
// table fits, and otherwise passes, which run where the rows are or over a spool.
#pragma once

#include "core/engine/host.hpp"
#include "core/engine/passes/row_feed.hpp"
#include "core/jobs/training.hpp"

namespace dt {

class HostedTraining final : public Job {
public:
    // The host must outlive it.
    HostedTraining(Roles roles, GivenOptions options, bool wants_score, Host& host);

    // Says why neither histograms nor binned rows from shards would do, or returns "" if they
    // would.
    [[nodiscard]] std::string why_rows_needed() const;

    [[nodiscard]] std::vector<WantedColumn> wanted() const override { return roles_.wanted(); }
    [[nodiscard]] std::vector<std::string> excluded() const override { return excluded_; }

    ResultSet run(Workers& workers) override;

private:
    [[nodiscard]] bool is_ensemble() const;
    [[nodiscard]] bool looks_too_large() const;
    ResultSet by_best_engine(Workers& workers);
    ResultSet in_memory(bool has_fallback, Workers& workers);
    SketchedTable survey(Workers& workers);
    Answer run_pass(Request request, Workers& workers);
    Trained beyond_memory(const SketchedTable& table, Workers& workers);
    Trained by_passes(const SketchedTable& table, Workers& workers);
    Trained by_spool(const SketchedTable& table, const RowFeed& feed, Workers& workers);
    std::optional<Chunk> fetch_all(const SketchedTable& table, const RowFeed& feed,
                                   Workers& workers) const;
    Trained on_rows_from_shards(const SketchedTable& table, Workers& workers);

    Roles roles_;
    GivenOptions options_;
    bool wants_score_;
    Host& host_;
    Access access_;
    std::uint64_t largest_shard_ = 0; // in rows
    bool has_rows_ = false;           // whether the shards have no more to do
    std::vector<std::string> excluded_;
};

} // namespace dt
