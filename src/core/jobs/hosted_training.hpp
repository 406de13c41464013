// One call of fit or train. It asks the host for the rows, and chooses the engine: memory where the
// table fits, and otherwise passes, which run where the rows are or over a spool.
#pragma once

#include "core/engine/host.hpp"
#include "core/engine/passes/sketched_table.hpp"
#include "core/jobs/training.hpp"

namespace dt {

class HostedTraining final : public Job {
public:
    // The host must outlive it.
    HostedTraining(Roles roles, GivenOptions options, bool wants_score, Host& host);

    // Says why histograms from shards would not do, or returns "" if they would.
    [[nodiscard]] std::string why_rows_needed() const;

    [[nodiscard]] std::vector<WantedColumn> wanted() const override { return roles_.wanted(); }
    [[nodiscard]] std::vector<std::string> excluded() const override { return excluded_; }

    ResultSet run(Workers& workers) override;

private:
    [[nodiscard]] bool is_ensemble() const;
    [[nodiscard]] std::string why_memory_needed() const;
    [[nodiscard]] bool looks_too_large() const;
    ResultSet in_memory(bool has_fallback, Workers& workers);
    Answer run_pass(Request request, Workers& workers);
    Trained beyond_memory(const SketchedTable& table, Workers& workers);

    Roles roles_;
    GivenOptions options_;
    bool wants_score_;
    Host& host_;
    Access access_;
    std::vector<std::string> excluded_;
};

} // namespace dt
