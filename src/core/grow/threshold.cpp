#include "core/grow/threshold.hpp"

namespace dt {

void add_threshold(Split& split, const Domain& domain, ThresholdRule rule, Cut cut) {
    const auto [below, above] = cut;
    const Buffer<Key>& upper = domain.upper_keys();
    const auto middle_of = [&](Code low, Code high) {
        return midpoint(domain.feature.type, upper[low], domain.lowest_keys[high]);
    };
    Point threshold = rule == ThresholdRule::Lower ? Point{upper[below]} : middle_of(below, above);
    const auto last = static_cast<Code>(
        std::upper_bound(upper.begin() + below, upper.begin() + above, threshold.key) -
        upper.begin() - 1);
    if (rule == ThresholdRule::Observed) {
        threshold = {upper[last]};
    } else if (threshold.key >= domain.lowest_keys[last + 1]) {
        // Inside a bin it would send that bin's rows both ways.
        threshold = middle_of(last, last + 1);
    }
    if (domain.feature.part) {
        threshold = {threshold.key}; // Nobody writes that the hour is at most 6.5.
    }
    const auto branch = static_cast<BranchId>(split.routes.size());
    split.routes.push_back({last, branch});
    split.thresholds.push_back(threshold);
    split.rest = branch + 1;
}

} // namespace dt
