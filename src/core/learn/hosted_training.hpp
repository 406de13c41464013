// One call of fit or train. It asks the host for the rows, and chooses the engine: memory where the
// table fits, and otherwise passes, which run where the rows are or over a spool.
#pragma once

#include "core/learn/passes/spool.hpp"
#include "core/learn/training.hpp"

namespace dt {

class HostedTraining final : public Study {
public:
    // The host must outlive it.
    HostedTraining(Roles roles, GivenOptions options, bool wants_score, Host& host);

    // Why the rows must all come here; empty if counts would do.
    [[nodiscard]] std::string need_for_rows() const;
    void set_access(Access access) { access_ = std::move(access); }

    [[nodiscard]] std::vector<WantedColumn> wanted() const override { return roles_.wanted(); }
    [[nodiscard]] std::vector<std::string> excluded() const override { return excluded_; }

    // Its rows come through the host.
    void append(std::span<ColumnBatch> /*batch*/, Workers& /*workers*/) override {}
    Sheet finish(Workers& workers) override;

private:
    [[nodiscard]] bool is_ensemble() const;
    [[nodiscard]] std::string need_for_memory() const;
    [[nodiscard]] bool looks_too_large() const;
    Sheet in_memory(bool has_fallback, Workers& workers);
    Answer run(Request request, Workers& workers);
    Sheet in_passes(const SurveyedTable& table, Workers& workers);
    std::optional<Score> grow_in_place(Model& model, const SurveyedTable& table,
                                       const Policy& policy, Workers& workers);
    std::optional<Score> grow_from_spool(Model& model, const SurveyedTable& table,
                                         const Policy& policy, Workers& workers);
    void grow_tree(Model& model, Counting counting, const Policy& policy, Workers& workers);

    Roles roles_;
    GivenOptions options_;
    bool wants_score_;
    Host& host_;
    Access access_;
    std::vector<std::string> excluded_;
};

} // namespace dt
