// The criteria as SQL offers them: plain scores of one table, with no penalty and no limits.
#pragma once

#include <optional>

#include "core/base/sheet.hpp"
#include "core/frequency/scorer.hpp"
#include "core/frequency/tally.hpp"

namespace dt {

// abi/frequency.h lists these in the same order.
enum class Measure : std::uint8_t {
    Entropy,
    Gini,
    InformationGain,
    SplitInfo,
    GainRatio,
    GiniGain,
    ChiSquare,
    ChiSquareP,
};

double measure(const Tally& tally, Measure wanted);

// threshold, gain, split_info, gain_ratio, gini_gain
Sheet list_thresholds(const Tally& tally);

struct PlainScore {
    std::optional<Code> below_cut; // nothing for a branch per value
    SplitScore information;
    double gini_gain = 0; // on the known values alone
};

// Scores one table by entropy and by Gini impurity.
class PlainScorer {
public:
    PlainScorer(Table table, Sums sums, FixedPoint unit, std::size_t classes);
    PlainScorer(const PlainScorer&) = delete;
    PlainScorer& operator=(const PlainScorer&) = delete;

    [[nodiscard]] double measure(Measure wanted) const;
    [[nodiscard]] double known_fraction() const;
    [[nodiscard]] PlainScore branch_per_value() const;
    Buffer<PlainScore> cuts();

private:
    Table cells_;
    Sums sums_;
    Scorer entropy_;
    Scorer gini_;
    SplitTable table_;
};

} // namespace dt
