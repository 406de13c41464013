#include "core/learn/passes/pass_budget.hpp"

#include "core/learn/passes/pass.hpp"

namespace dt {
namespace {

constexpr double bytes_per_case = 64; // while it is divided
constexpr double bytes_per_stop = 600;
constexpr double bytes_per_table = 96;
constexpr double copies_in_transit = 3;  // as made, as sent, and as received
constexpr double largest_answer = 400e6; // a value may have 1 GB, and may travel as text

} // namespace

// A fifth is left for the chunks and for the tree's growth.
PassBudget::PassBudget(const Policy& policy, Statistic statistic, Costs costs)
    : policy_(policy), statistic_(statistic), costs_(costs),
      free_bytes_(0.8 * static_cast<double>(memory::available()) + 1) {}

// Counts of whole rows pack into so little that their copies hardly matter.
double PassBudget::share_for_tables(const Brood& brood) const {
    const auto nodes = static_cast<double>(brood.nodes.size());
    const double counted = nodes - (brood.subtracted == no_node ? 0 : 1);
    const double listed = static_cast<double>(brood.cases * statistic_.slots_per_case() *
                                              GrowingTable::most_bytes_per_cell) *
                          counted / nodes;
    double bytes = nodes * bytes_per_stop;
    for (const FeatureId feature : policy_.features) {
        const std::size_t dense =
            (policy_.schema.domains[feature].levels + 1) * statistic_.slots * sizeof(Amount);
        bytes += counted * bytes_per_table + std::min(listed, counted * static_cast<double>(dense));
    }
    const double copies = static_cast<double>(costs_.processes + 1) *
                          (costs_.counts_whole_rows ? 1 : copies_in_transit);
    return bytes / std::min(largest_answer, free_bytes_ / copies);
}

double PassBudget::share_for_rows(const Brood& brood) const {
    const double bytes = static_cast<double>(brood.cases * costs_.row_bytes);
    const double held = bytes * (copies_in_transit + 1) +
                        static_cast<double>(brood.cases) * bytes_per_case +
                        static_cast<double>(brood.nodes.size() * costs_.processes) * bytes_per_stop;
    return costs_.row_bytes == 0 ? HUGE_VAL : std::max(bytes / largest_answer, held / free_bytes_);
}

// Rows end the passes for their nodes, while tables are needed again, twice as many, at each level.
bool PassBudget::prefers_rows(std::span<const Brood> broods) const {
    constexpr std::size_t levels_foreseen = 8;
    double by_rows = 0;
    double level = 0;
    std::size_t levels = 1;
    for (const Brood& brood : broods) {
        by_rows += share_for_rows(brood);
        level += std::min(share_for_tables(brood), share_for_rows(brood));
        levels = std::max(levels, policy_.options.max_depth - brood.depth);
    }
    double by_tables = 0;
    for (levels = std::min(levels, policy_.options.max_leaves ? 2 : levels_foreseen); levels > 0;
         --levels) {
        by_tables += std::ceil(level);
        level *= 2;
    }
    return by_rows <= by_tables;
}

void PassBudget::assign(std::span<Brood> broods, bool one_at_least) const {
    const bool rows_first = prefers_rows(broods);
    double taken = 0;
    for (Brood& brood : broods) {
        const double for_rows = share_for_rows(brood);
        const double for_tables = share_for_tables(brood);
        const bool as_rows = for_rows <= for_tables || (rows_first && for_rows <= 1);
        const double share = as_rows ? for_rows : for_tables;
        if (taken + share <= 1 || (taken == 0 && one_at_least)) {
            brood.errand = as_rows ? Errand::Rows : Errand::Tables;
            taken += share;
        }
    }
}

std::size_t rows_per_chunk(std::size_t row_bytes, std::size_t processes) {
    const std::size_t affordable =
        memory::limit() / 10 / processes / (row_bytes + static_cast<std::size_t>(bytes_per_case));
    return std::clamp<std::size_t>(affordable, 64, Pass::most_chunk_rows);
}

} // namespace dt
