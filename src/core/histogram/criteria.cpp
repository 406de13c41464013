#include "core/histogram/criteria.hpp"

#include "core/base/error.hpp"
#include "core/histogram/significance.hpp"

namespace dt {
namespace {

PlainScorer scorer_of(const FrequencyTable::Listing& listing) {
    const auto real = [](Count count) {
        const Count whole = count / count_of_one;
        return static_cast<double>(whole) +
               static_cast<double>(count % count_of_one) / static_cast<double>(count_of_one);
    };
    constexpr int finest_count_bits = 120;
    const FixedPoint unit(real(listing.total), finest_count_bits);
    Histogram histogram;
    for (const FrequencyTable::Cell& entry : listing.cells) {
        histogram.push_back(
            {entry.value, entry.label, std::max<Amount>(1, unit.amount(real(entry.count)))});
    }
    Sums sums = sums_of(histogram);
    return {std::move(histogram), std::move(sums), unit, listing.classes.size()};
}

Type value_type_of(const FrequencyTable& table) {
    const std::optional<Type> type = table.value_type();
    if (!type) {
        throw Error(Fault::WrongType, "class counts have no values to split on",
                    "Pass the result of frequency_table(value, class).");
    }
    return *type;
}

} // namespace

PlainScorer::PlainScorer(Histogram histogram, Sums sums, FixedPoint unit, std::size_t classes)
    : histogram_(std::move(histogram)), sums_(std::move(sums)),
      entropy_(Impurity::Entropy, unit, classes), gini_(Impurity::Gini, unit, classes),
      prepared_(entropy_.prepare(histogram_, sums_)) {}

double PlainScorer::known_fraction() const {
    return static_cast<double>(prepared_.known_weight) /
           static_cast<double>(prepared_.total_weight);
}

PlainScore PlainScorer::branch_per_value() const {
    SplitHistogram known_only = prepared_;
    known_only.total_weight = prepared_.known_weight;
    return {std::nullopt, entropy_.score(prepared_), gini_.score(known_only).gain};
}

Buffer<PlainScore> PlainScorer::cuts() {
    Buffer<PlainScore> scores;
    entropy_.sweep(prepared_.known_sums, [&](auto& sweep) {
        for_each_cut(prepared_.known, sweep, [&](Code below, Code) {
            scores.push_back({below, entropy_.score(sweep.saving(), sweep.low_weight(),
                                                    sweep.high_weight(), prepared_.total_weight)});
        });
    });
    auto score = scores.begin();
    gini_.sweep(prepared_.known_sums, [&](auto& sweep) {
        for_each_cut(prepared_.known, sweep, [&](Code, Code) {
            (score++)->gini_gain = gini_.gain(sweep.saving(), prepared_.known_weight);
        });
    });
    return scores;
}

double PlainScorer::measure(Measure wanted) const {
    switch (wanted) {
    case Measure::Entropy:
        return entropy_.impurity(sums_);
    case Measure::Gini:
        return gini_.impurity(sums_);
    case Measure::InformationGain:
        return branch_per_value().information.gain;
    case Measure::SplitInfo:
        return branch_per_value().information.split_info;
    case Measure::GainRatio:
        return branch_per_value().information.gain_ratio();
    case Measure::GiniGain:
        return branch_per_value().gini_gain;
    case Measure::ChiSquare:
        return chi_square().statistic;
    case Measure::ChiSquareP:
        break;
    }
    return chi_square().p();
}

double measure(const FrequencyTable& table, Measure wanted) {
    if (wanted != Measure::Entropy && wanted != Measure::Gini) {
        value_type_of(table);
    }
    return scorer_of(table.list()).measure(wanted);
}

ResultSet list_thresholds(const FrequencyTable& table) {
    const Type type = value_type_of(table);
    if (!is_ordered(type) && type != Type::Enum) {
        throw Error(Fault::WrongType,
                    concat("values of type ", type_name(type), " have no order to cut"),
                    "Cast them to a number or a date, or use information_gain.");
    }
    const FrequencyTable::Listing listing = table.list();
    ResultSet result_set;
    for (const auto& [below, information, gini_gain] : scorer_of(listing).cuts()) {
        result_set.add_row(listing.values[below.value_or(0)], information.gain,
                           information.split_info, information.gain_ratio(), gini_gain);
    }
    return result_set;
}

} // namespace dt
