#include "core/engine/passes/pass_budget.hpp"

#include "core/engine/passes/carried_rows.hpp"
#include "core/engine/passes/pass.hpp"

namespace dt {
namespace {

constexpr double bytes_per_case = 64; // while it is partitioned
constexpr double bytes_per_stop = 600;
constexpr double bytes_per_histogram = 96;
constexpr double copies_in_transit = 3;  // as made, as sent, and as received
constexpr double largest_answer = 400e6; // a value may have 1 GB, and may travel as text

} // namespace

// A fifth is left for the chunks and for the tree's growth.
PassBudget::PassBudget(const Policy& policy, const PassAccess& access)
    : policy_(policy), processes_(access.processes),
      row_bytes_(access.brings_rows ? carried_row_bytes(*access.shape) : 0),
      counts_whole_rows_(!access.has_weights && policy.is_classification() &&
                         policy.options.missing != Missing::Fractional),
      free_bytes_(0.8 * static_cast<double>(memory::available()) + 1) {}

// Counts of whole rows pack into so little that their copies hardly matter.
double PassBudget::share_for_histograms(const SiblingRequest& siblings) const {
    const auto nodes = static_cast<double>(siblings.nodes.size());
    const double counted = nodes - (siblings.subtracted == no_node ? 0 : 1);
    const double listed =
        static_cast<double>(siblings.cases * policy_.layout.statistics_per_case() *
                            GrowingHistogram::most_bytes_per_entry) *
        counted / nodes;
    double bytes = nodes * bytes_per_stop;
    for (const FeatureId feature : policy_.features) {
        const std::size_t dense = (policy_.schema.domains[feature].levels + 1) *
                                  policy_.layout.statistics * sizeof(Amount);
        bytes +=
            counted * bytes_per_histogram + std::min(listed, counted * static_cast<double>(dense));
    }
    const double copies =
        static_cast<double>(processes_ + 1) * (counts_whole_rows_ ? 1 : copies_in_transit);
    return bytes / std::min(largest_answer, free_bytes_ / copies);
}

double PassBudget::share_for_rows(const SiblingRequest& siblings) const {
    const double bytes = static_cast<double>(siblings.cases * row_bytes_);
    const double held = bytes * (copies_in_transit + 1) +
                        static_cast<double>(siblings.cases) * bytes_per_case +
                        static_cast<double>(siblings.nodes.size() * processes_) * bytes_per_stop;
    return row_bytes_ == 0 ? HUGE_VAL : std::max(bytes / largest_answer, held / free_bytes_);
}

// A node whose rows are fetched needs no more passes, while histograms double with each level.
bool PassBudget::prefers_rows(std::span<const SiblingRequest> requests) const {
    constexpr std::size_t levels_foreseen = 8;
    double by_rows = 0;
    double level = 0;
    std::size_t levels = 1;
    for (const SiblingRequest& siblings : requests) {
        by_rows += share_for_rows(siblings);
        level += std::min(share_for_histograms(siblings), share_for_rows(siblings));
        levels = std::max(levels, policy_.options.max_depth - siblings.depth);
    }
    double by_histograms = 0;
    for (levels = std::min(levels, policy_.options.max_leaves ? 2 : levels_foreseen); levels > 0;
         --levels) {
        by_histograms += std::ceil(level);
        level *= 2;
    }
    return by_rows <= by_histograms;
}

void PassBudget::assign(std::span<SiblingRequest> requests, bool one_at_least) const {
    const bool rows_first = prefers_rows(requests);
    double taken = 0;
    for (SiblingRequest& siblings : requests) {
        const double for_rows = share_for_rows(siblings);
        const double for_histograms = share_for_histograms(siblings);
        const bool as_rows = for_rows <= for_histograms || (rows_first && for_rows <= 1);
        const double share = as_rows ? for_rows : for_histograms;
        if (taken + share <= 1 || (taken == 0 && one_at_least)) {
            siblings.kind = as_rows ? RequestKind::Rows : RequestKind::Histograms;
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
