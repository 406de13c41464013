// Chooses what one pass brings back, so that it fits the memory limit with all its copies.
#pragma once

#include "core/engine/passes/histogram_batch.hpp"
#include "core/grow/policy.hpp"

namespace dt {

// How a table's rows are reached.
struct PassAccess {
    std::function<HistogramBatch(const HistogramRequest&)> run_pass;
    const Chunk* shape; // a chunk with the same columns as the rows
    std::size_t processes;
    bool brings_rows;
    bool has_weights; // whether any weight is not 1
};

// Siblings that are fetched together.
struct SiblingRequest {
    std::vector<NodeId> nodes;
    std::uint64_t cases = 0;
    std::size_t depth = 0;
    NodeId subtracted = no_node; // Its histograms are the parent's less its siblings'.
    RequestKind kind = RequestKind::Stats;
};

class PassBudget {
public:
    // The budget is based on the memory that is free now.
    PassBudget(const Policy& policy, const PassAccess& access);

    // Returns the fraction of one pass's budget that these histograms would take.
    [[nodiscard]] double share_for_histograms(const SiblingRequest& siblings) const;

    // Sets the kind of each request that fits to Histograms or Rows.
    void assign(std::span<SiblingRequest> requests, bool one_at_least) const;

private:
    [[nodiscard]] double share_for_rows(const SiblingRequest& siblings) const;
    [[nodiscard]] bool prefers_rows(std::span<const SiblingRequest> requests) const;

    const Policy& policy_;
    std::size_t processes_;
    std::size_t row_bytes_; // It is 0 if rows must stay where they are.
    bool counts_whole_rows_;
    double free_bytes_;
};

// Returns how many rows of this size each of the processes may work on at a time.
std::size_t rows_per_chunk(std::size_t row_bytes, std::size_t processes);

} // namespace dt
