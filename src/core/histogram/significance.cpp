#include "core/histogram/significance.hpp"

#include <algorithm>

#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>

namespace dt {
namespace {

namespace math = boost::math;

// With huge weights a series may not converge, and its last value is close enough.
constexpr math::policies::policy<math::policies::promote_double<false>,
                                 math::policies::evaluation_error<math::policies::ignore_error>,
                                 math::policies::overflow_error<math::policies::ignore_error>>
    lenient;

// Below this, a tail is taken from the first term of its continued fraction, which is then close.
constexpr double least_direct_p = 1e-290;

double log_gamma(double x) {
    return math::lgamma(x, lenient);
}

} // namespace

double ChiSquare::p() const {
    return degrees_of_freedom > 0 && statistic > 0
               ? math::gamma_q(degrees_of_freedom / 2, statistic / 2, lenient)
               : 1;
}

double ChiSquare::log_p() const {
    if (const double direct = p(); direct > least_direct_p) {
        return std::log(direct);
    }
    const double a = degrees_of_freedom / 2;
    const double x = statistic / 2;
    return a * std::log(x) - x - log_gamma(a) - std::log(x + 1 - a);
}

double f_test_log_p(const SplitHistogram& histogram, FixedPoint unit, const NumberScale& scale) {
    const double weight = unit.real(histogram.known_weight);
    const double mean = scale.sums.real(amount_in(histogram.known_sums, sum_statistic)) / weight;
    const double squares = scale.squares.real(amount_in(histogram.known_sums, squares_statistic));
    double between = 0;
    double groups = 0;
    for (Entries rest = histogram.known; !rest.empty(); ++groups) {
        const Entries group = take_value(rest);
        const double size = unit.real(amount_in(group, weight_statistic));
        const double excess = scale.sums.real(amount_in(group, sum_statistic)) - mean * size;
        between += excess * excess / size;
    }
    const double rounding_error = 1e-14 * squares + weight * scale.squares.real(1);
    if (groups < 2 || weight <= groups || between <= rounding_error) {
        return 0;
    }
    const double within = std::max(squares - mean * mean * weight - between, rounding_error);
    const double a = (weight - groups) / 2;
    const double b = (groups - 1) / 2;
    const double x = within / (within + between);
    if (const double direct = math::ibeta(a, b, x, lenient); direct > least_direct_p) {
        return std::log(direct);
    }
    return a * std::log(x) + b * std::log1p(-x) - std::log(a) + log_gamma(a + b) - log_gamma(a) -
           log_gamma(b) - std::log1p(-x * (a + b) / (a + 1));
}

ChiSquare chi_square(const SplitHistogram& histogram, const Scorer& scorer) {
    if (histogram.known.empty()) {
        return {};
    }
    const auto share = [&](Amount amount) {
        return static_cast<double>(amount) / static_cast<double>(histogram.known_weight);
    };
    const Entries totals = histogram.known_sums;
    double sum = 0;
    double values = 0;
    for (Entries rest = histogram.known; !rest.empty(); ++values) {
        const Entries row = take_value(rest);
        const double value_share = share(scorer.weight(row));
        Amount absent = histogram.known_weight;
        for (const Entry& entry : row) {
            const Amount total =
                std::ranges::lower_bound(totals, entry.statistic, {}, &Entry::statistic)->amount;
            const double expected = value_share * share(total);
            sum += (share(entry.amount) - expected) * (share(entry.amount) - expected) / expected;
            absent -= total;
        }
        sum += value_share * share(absent); // an absent class adds its expected share
    }
    const auto classes = static_cast<double>(totals.size());
    return {sum * scorer.unit().real(histogram.known_weight), (values - 1) * (classes - 1)};
}

} // namespace dt
