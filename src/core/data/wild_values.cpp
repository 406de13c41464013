#include "core/data/wild_values.hpp"

#include "core/base/text.hpp"

namespace dt {
namespace {

constexpr std::size_t most_wild = 3; // at each end
constexpr std::size_t most_extremes = 2 * (most_wild + 1);

} // namespace

void Extremes::add(double number, double weight) {
    for (double copies = 1; copies == 1 || copies <= std::min<double>(weight, most_extremes);
         ++copies) {
        if (values.size() == most_extremes && values[most_wild] <= number &&
            number <= values[most_wild + 1]) {
            return;
        }
        values.insert(std::ranges::upper_bound(values, number), number);
        if (values.size() > most_extremes) {
            values.erase(values.begin() + most_wild + 1);
        }
    }
}

void Extremes::merge(const Extremes& other) {
    for (const double number : other.values) {
        add(number, 1);
    }
}

Cap Extremes::cap(const std::string& target, std::uint64_t rows,
                  std::vector<Notice>& notices) const {
    constexpr std::uint64_t fewest_rows = 50;
    constexpr double widths_beyond = 3;
    // Where all other rows have one value, the few that differ are all there is to learn.
    if (rows < fewest_rows || values.size() != most_extremes ||
        values[most_wild] == values[most_wild + 1]) {
        return {};
    }
    const double room = widths_beyond * (values[most_wild + 1] - values[most_wild]);
    const auto cap_end = [&](double farthest, double bound, double sign) {
        if (sign * farthest <= sign * bound) {
            return sign * HUGE_VAL;
        }
        notices.push_back(
            {concat("the value ", farthest, " of target ", in_quotes(target),
                    " lies far beyond the others, so it was taken as ", to_digits(bound, 6)),
             "If it is a mistake, correct or filter that row. The score of train "
             "also goes by the capped value."});
        return bound;
    };
    return {cap_end(values.front(), values[most_wild] - room, -1),
            cap_end(values.back(), values[most_wild + 1] + room, 1)};
}

} // namespace dt
