#include "core/engine/summary_bins.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace dt {

// A value with a tenth of the weight has a bin of its own. The others share about ten bins, so a
// column that is mostly 0 still shows what happens to the rest.
std::vector<SummaryBin> summary_bins(std::span<const Amount> cells, Amount mean_row) {
    const Amount tenth =
        std::max<Amount>(1, std::accumulate(cells.begin(), cells.end(), Amount{0}) / 10);
    Amount light = 0;
    for (const Amount weight : cells) {
        light += weight < tenth ? weight : 0;
    }
    const Amount enough = std::max({light / 10, std::min(mean_row * 10, tenth), tenth / 20 + 1});
    std::vector<SummaryBin> bins;
    Amount in_bin = 0;
    for (std::size_t end = 1; end <= cells.size(); ++end) {
        in_bin += cells[end - 1];
        if (end == cells.size() || in_bin >= enough || (in_bin > 0 && cells[end] >= tenth)) {
            bins.push_back({end, std::exchange(in_bin, 0)});
        }
    }
    return bins;
}

} // namespace dt
