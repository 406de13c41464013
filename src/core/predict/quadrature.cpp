#include "core/predict/quadrature.hpp"

#include <boost/math/special_functions/legendre.hpp>

namespace dt {

Quadrature gauss_legendre(std::size_t count) {
    const auto order = static_cast<int>(count);
    Quadrature points;
    for (const double root : boost::math::legendre_p_zeros<double>(order)) {
        const double slope = boost::math::legendre_p_prime(order, root);
        const double weight = 1 / ((1 - root * root) * slope * slope);
        points.push_back({(1 + root) / 2, weight});
        if (root > 0) {
            points.push_back({(1 - root) / 2, weight});
        }
    }
    return points;
}

} // namespace dt
