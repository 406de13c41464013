#include "core/data/wild_values.hpp"

#include "core/base/text.hpp"

namespace dt {
namespace {

constexpr std::size_t most_wild = 3; // at each end
constexpr std::size_t most_extremes = 2 * (most_wild + 1);

} // namespace

void Extremes::add(Value value) {
    if (values.size() == most_extremes && !(value < values[most_wild]) &&
        !(values[most_wild + 1] < value)) {
        return;
    }
    values.insert(std::upper_bound(values.begin(), values.end(), value), value);
    if (values.size() > most_extremes) {
        values.erase(values.begin() + most_wild + 1);
    }
}

void Extremes::merge(const Extremes& other) {
    for (const Value value : other.values) {
        add(value);
    }
}

Cap Extremes::cap(const std::string& target, double total_weight,
                  std::vector<Notice>& notices) const {
    constexpr double widths_beyond = 3;
    constexpr double largest_share = 0.01;
    if (values.size() != most_extremes) {
        return {};
    }
    const double low = values[most_wild].number;
    const double high = values[most_wild + 1].number;
    const auto cap_end = [&](double farthest, double bound, double sign) {
        double beyond = 0;
        for (const auto [number, weight] : values) {
            beyond += sign * number > sign * bound ? weight : 0;
        }
        // Where all other rows have one value, the few that differ are all there is to learn.
        if (beyond == 0 || beyond > largest_share * total_weight || low == high) {
            return sign * HUGE_VAL;
        }
        notices.push_back(
            {concat("the value ", farthest, " of target ", in_quotes(target),
                    " lies far beyond the others, so it was taken as ", to_digits(bound, 12)),
             "If it is a mistake, correct or filter that row. The score of train "
             "also goes by the capped value."});
        return bound;
    };
    return {cap_end(values.front().number, low - widths_beyond * (high - low), -1),
            cap_end(values.back().number, high + widths_beyond * (high - low), 1)};
}

} // namespace dt
