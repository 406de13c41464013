#include "core/histogram/cases.hpp"

namespace dt {

Cases cases_with(const Dataset& data, const Buffer<Amount>& weights) {
    const Schema& schema = data.schema;
    const Amount one = schema.weights.one();
    const bool all_one = std::all_of(weights.begin(), weights.end(),
                                     [one](Amount weight) { return weight == 0 || weight == one; });
    Cases cases;
    cases.list.resize(schema.rows - std::count(weights.begin(), weights.end(), 0));
    cases.weights.resize(all_one ? 0 : cases.size());
    cases.sums.resize(data.numbers.empty() ? 0 : cases.size());
    std::size_t i = 0;
    for (Row row = 0; row < schema.rows; ++row) {
        const Amount weight = weights.empty() ? one : weights[row];
        if (weight == 0) {
            continue;
        }
        cases.list[i] = {row, data.labels.empty() ? 0U : data.labels[row]};
        if (!all_one) {
            cases.weights[i] = weight;
        }
        if (!data.numbers.empty()) {
            cases.sums[i] = schema.numbers.sums.amount(schema.weights.real(weight) *
                                                       schema.numbers.scaled(data.numbers[row]));
        }
        ++i;
    }
    return cases;
}

} // namespace dt
