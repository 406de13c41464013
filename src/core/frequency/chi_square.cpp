#include "core/frequency/chi_square.hpp"

#include <boost/math/special_functions/gamma.hpp>

namespace dt {

double ChiSquare::p() const {
    return degrees_of_freedom > 0 && statistic > 0
               ? boost::math::gamma_q(degrees_of_freedom / 2, statistic / 2)
               : 1;
}

ChiSquare chi_square(const SplitTable& table, const Scorer& scorer) {
    if (table.known.empty()) {
        return {};
    }
    const auto share = [&](Amount amount) {
        return static_cast<double>(amount) / static_cast<double>(table.known_weight);
    };
    const auto class_total = [&](Slot slot) {
        return std::partition_point(table.known_sums.begin(), table.known_sums.end(),
                                    [slot](const Cell& sum) { return sum.slot < slot; })
            ->amount;
    };
    double sum = 0;
    double values = 0;
    for (Cells rest = table.known; !rest.empty(); ++values) {
        const Cells row = take_value(rest);
        const double value_share = share(scorer.weight(row));
        Amount absent = table.known_weight;
        for (const Cell& cell : row) {
            const Amount total = class_total(cell.slot);
            const double expected = value_share * share(total);
            sum += (share(cell.amount) - expected) * (share(cell.amount) - expected) / expected;
            absent -= total;
        }
        sum += value_share * share(absent); // an empty cell adds what was expected of it
    }
    const auto classes = static_cast<double>(table.known_sums.size());
    return {sum * scorer.unit().real(table.known_weight), (values - 1) * (classes - 1)};
}

} // namespace dt
