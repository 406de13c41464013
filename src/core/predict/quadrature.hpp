// Numerical integration over [0, 1].
#pragma once

#include <vector>

namespace dt {

struct Abscissa {
    double t;
    double weight;
};
using Quadrature = std::vector<Abscissa>;

// It is exact for polynomials whose degree is below twice the count of points.
Quadrature gauss_legendre(std::size_t count);

} // namespace dt
