#include "core/render/sql/imported_operand.hpp"

#include <algorithm>
#include <cfloat>

#include "core/base/text.hpp"
#include "core/data/value.hpp"

namespace dt {

// Prediction reads a real by its digits, so that 5.1 stays 5.1, but a cast keeps its exact value.
// That matters only for the real nearest to a number, and only that one takes the slow way by text.
std::string sql_imported_number(const SqlDialect& dialect, const std::string& column,
                                std::span<const double> numbers) {
    const std::string cast = dialect.as_double(column);
    std::string arms;
    for (const double number : numbers) {
        const auto real = static_cast<float>(std::clamp<double>(number, -FLT_MAX, FLT_MAX));
        const double exact = real;
        const double spelled =
            number_of(parse_point(Type::Double, number_text(real)).value_or(Point{}).key);
        if (exact != spelled && std::min(exact, spelled) <= number &&
            number <= std::max(exact, spelled)) {
            const Feature as_double{"", Type::Double, true, {}};
            const auto literal = [&](double value) {
                return dialect.spellings(as_double, number_text(value)).front();
            };
            arms += concat(" WHEN ", cast, " = ", literal(exact), " AND ",
                           dialect.as_double(dialect.as_text(column)), " = ", literal(spelled),
                           " THEN ", literal(spelled));
        }
    }
    return arms.empty() ? cast : concat("CASE", arms, " ELSE ", cast, " END");
}

} // namespace dt
