#include "core/evaluate/stratified_folds.hpp"

#include <numeric>

#include "core/base/radix_sort.hpp"

namespace dt {
namespace {

Buffer<Label> tenths_of(const Buffer<double>& numbers, const Workers& workers) {
    Buffer<double> sorted = numbers;
    Buffer<double> spare;
    radix_sort(
        sorted, spare, [](double number) { return unsigned_key(key_of(number)); }, workers);
    std::array<double, 9> bounds{};
    for (std::size_t i = 0; i < bounds.size(); ++i) {
        bounds.at(i) = sorted[(i + 1) * sorted.size() / 10];
    }
    Buffer<Label> tenths(numbers.size());
    std::transform(numbers.begin(), numbers.end(), tenths.begin(), [&](double number) {
        return std::upper_bound(bounds.begin(), bounds.end(), number) - bounds.begin();
    });
    return tenths;
}

} // namespace

// The strata lie end to end, each in random order, and the rows go to the folds in turn.
Buffer<std::uint32_t> stratified_folds(const SavedRows& rows, std::size_t folds, std::uint64_t seed,
                                       const Workers& workers) {
    const Dataset& outcomes = rows.outcomes();
    const Buffer<Label> strata =
        outcomes.labels.empty() ? tenths_of(outcomes.numbers, workers) : outcomes.labels;
    std::vector<std::size_t> places(*std::max_element(strata.begin(), strata.end()) + 1);
    for (const Label stratum : strata) {
        ++places[stratum];
    }
    std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});

    Buffer<std::uint32_t> fold_of(strata.size());
    for (const Row row : rows.shuffled(seed, workers)) {
        workers.checkpoint();
        fold_of[row] = places[strata[row]]++ % folds;
    }
    return fold_of;
}

} // namespace dt
