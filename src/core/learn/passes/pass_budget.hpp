// Chooses what one pass brings back, so that it fits the memory limit with all its copies.
#pragma once

#include "core/learn/grow/policy.hpp"
#include "core/learn/passes/census.hpp"

namespace dt {

// Siblings that are fetched together.
struct Brood {
    std::vector<NodeId> nodes;
    std::uint64_t cases = 0;
    std::size_t depth = 0;
    NodeId subtracted = no_node; // one of them, whose tables are their parent's less the others'
    Errand errand = Errand::Totals;
};

class PassBudget {
public:
    struct Costs {
        std::size_t processes = 1;
        std::size_t row_bytes = 0; // 0 if rows must stay where they are
        bool counts_whole_rows = false;
    };

    // Of the memory that is free now.
    PassBudget(const Policy& policy, Statistic statistic, Costs costs);

    // Of a pass.
    [[nodiscard]] double share_for_tables(const Brood& brood) const;

    // Gives the errand Tables or Rows to those that fit.
    void assign(std::span<Brood> broods, bool one_at_least) const;

private:
    [[nodiscard]] double share_for_rows(const Brood& brood) const;
    [[nodiscard]] bool prefers_rows(std::span<const Brood> broods) const;

    const Policy& policy_;
    Statistic statistic_;
    Costs costs_;
    double free_bytes_;
};

// How many rows of this size each of so many processes may work on at a time.
std::size_t rows_per_chunk(std::size_t row_bytes, std::size_t processes);

} // namespace dt
