#include "core/render/sql/imported_operand.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "core/base/text.hpp"
#include "core/data/value.hpp"

namespace dt {
namespace {

double read_as(Type type, const std::string& digits) {
    return number_of(parse_point(type, digits).value_or(Point{}).key);
}

std::string literal(const SqlDialect& dialect, double value) {
    return dialect.spellings({"", Type::Double, true, {}}, number_text(value)).front();
}

// Returns the last double towards `end` that prediction reads as the real. Its digits break a tie.
double farthest_double(float real, float end) {
    const float next = std::nextafter(real, end);
    const double step = std::isinf(next) ? real - std::nextafter(real, 0.0F) : next - real;
    const double middle = real + step / 2;
    return read_as(Type::Real, number_text(middle)) == real ? middle
                                                            : std::nextafter(middle, double{real});
}

} // namespace

// Prediction reads a real by its digits, so that 5.1 stays 5.1, but a cast keeps its exact value.
// That matters only for the real nearest to a number, and only that one takes the slow way by text.
std::string sql_imported_number(const SqlDialect& dialect, const std::string& column,
                                std::span<const double> numbers) {
    const std::string cast = dialect.as_double(column);
    std::string arms;
    for (const double number : numbers) {
        const auto real = static_cast<float>(std::clamp<double>(number, -FLT_MAX, FLT_MAX));
        const double exact = real;
        const double spelled = read_as(Type::Double, number_text(real));
        if (exact != spelled && std::min(exact, spelled) <= number &&
            number <= std::max(exact, spelled)) {
            arms += concat(" WHEN ", cast, " = ", literal(dialect, exact), " AND ",
                           dialect.as_double(dialect.as_text(column)), " = ",
                           literal(dialect, spelled), " THEN ", literal(dialect, spelled));
        }
    }
    return arms.empty() ? cast : concat("CASE", arms, " ELSE ", cast, " END");
}

// SQLite cannot round to a real, and the others fail for a double beyond a real's range.
std::string sql_imported_real(const SqlDialect& dialect, const std::string& column,
                              std::span<const double> reals) {
    const std::string cast = dialect.as_double(column);
    std::string arms;
    for (const double number : reals) {
        if (const auto real = static_cast<float>(number); std::isfinite(real)) {
            arms += concat(" WHEN ", cast, " BETWEEN ",
                           literal(dialect, farthest_double(real, -HUGE_VALF)), " AND ",
                           literal(dialect, farthest_double(real, HUGE_VALF)), " THEN ",
                           literal(dialect, read_as(Type::Double, number_text(real))));
        }
    }
    return arms.empty() ? cast : concat("CASE", arms, " ELSE ", cast, " END");
}

} // namespace dt
