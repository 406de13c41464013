// The criteria as SQL offers them: plain scores of a histogram, with no penalty and no limits.
#pragma once

#include <optional>

#include "core/base/result_set.hpp"
#include "core/histogram/frequency_table.hpp"
#include "core/histogram/scorer.hpp"
#include "core/histogram/significance.hpp"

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

double measure(const FrequencyTable& table, Measure wanted);

// The columns are threshold, gain, split_info, gain_ratio and gini_gain.
ResultSet list_thresholds(const FrequencyTable& table);

struct PlainScore {
    std::optional<Code> below_cut; // nothing for a branch per value
    SplitScore information;
    double gini_gain = 0; // on the known values alone
};

// Scores one histogram by entropy and by Gini impurity.
class PlainScorer {
public:
    PlainScorer(Histogram histogram, Sums sums, FixedPoint unit, std::size_t classes);
    PlainScorer(const PlainScorer&) = delete;
    PlainScorer& operator=(const PlainScorer&) = delete;

    [[nodiscard]] double measure(Measure wanted) const;
    [[nodiscard]] double known_fraction() const;
    [[nodiscard]] ChiSquare chi_square() const { return dt::chi_square(prepared_, entropy_); }
    [[nodiscard]] PlainScore branch_per_value() const;
    Buffer<PlainScore> cuts();

private:
    Histogram histogram_;
    Sums sums_;
    Scorer entropy_;
    Scorer gini_;
    SplitHistogram prepared_;
};

} // namespace dt
