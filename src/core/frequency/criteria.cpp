#include "core/frequency/criteria.hpp"

#include "core/base/error.hpp"
#include "core/frequency/significance.hpp"

namespace dt {
namespace {

PlainScorer scorer_of(const Tally::Listing& listing) {
    const auto real = [](Count count) {
        const Count whole = count / count_of_one;
        return static_cast<double>(whole) +
               static_cast<double>(count % count_of_one) / static_cast<double>(count_of_one);
    };
    Count total = 0;
    for (const Tally::Entry& entry : listing.entries) {
        total += entry.count;
    }
    constexpr int finest_count_bits = 120;
    const FixedPoint unit(real(total), finest_count_bits);
    Table table;
    for (const Tally::Entry& entry : listing.entries) {
        table.push_back(
            {entry.value, entry.label, std::max<Amount>(1, unit.amount(real(entry.count)))});
    }
    Sums sums = sums_of(table);
    return {std::move(table), std::move(sums), unit, listing.classes.size()};
}

Type value_type_of(const Tally& tally) {
    const std::optional<Type> type = tally.value_type();
    if (!type) {
        throw Error(Fault::WrongType, "class counts have no values to split on",
                    "Pass the result of frequency_table(value, class).");
    }
    return *type;
}

} // namespace

PlainScorer::PlainScorer(Table table, Sums sums, FixedPoint unit, std::size_t classes)
    : cells_(std::move(table)), sums_(std::move(sums)), entropy_(Impurity::Entropy, unit, classes),
      gini_(Impurity::Gini, unit, classes), table_(entropy_.prepare(cells_, sums_)) {}

double PlainScorer::known_fraction() const {
    return static_cast<double>(table_.known_weight) / static_cast<double>(table_.total_weight);
}

PlainScore PlainScorer::branch_per_value() const {
    SplitTable known_only = table_;
    known_only.total_weight = table_.known_weight;
    return {std::nullopt, entropy_.score(table_), gini_.score(known_only).gain};
}

Buffer<PlainScore> PlainScorer::cuts() {
    Buffer<PlainScore> scores;
    entropy_.sweep(table_.known_sums, [&](auto& sweep) {
        for_each_cut(table_.known, sweep, [&](Code below, Code) {
            scores.push_back({below, entropy_.score(sweep.saving(), sweep.low_weight(),
                                                    sweep.high_weight(), table_.total_weight)});
        });
    });
    auto score = scores.begin();
    gini_.sweep(table_.known_sums, [&](auto& sweep) {
        for_each_cut(table_.known, sweep, [&](Code, Code) {
            (score++)->gini_gain = gini_.gain(sweep.saving(), table_.known_weight);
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
        return chi_square(table_, entropy_).statistic;
    case Measure::ChiSquareP:
        break;
    }
    return chi_square(table_, entropy_).p();
}

double measure(const Tally& tally, Measure wanted) {
    if (wanted != Measure::Entropy && wanted != Measure::Gini) {
        value_type_of(tally);
    }
    return scorer_of(tally.list()).measure(wanted);
}

Sheet list_thresholds(const Tally& tally) {
    const Type type = value_type_of(tally);
    if (!is_ordered(type) && type != Type::Enum) {
        throw Error(Fault::WrongType,
                    concat("values of type ", type_name(type), " have no order to cut"),
                    "Cast them to a number or a date, or use information_gain.");
    }
    const Tally::Listing listing = tally.list();
    Sheet sheet;
    for (const auto& [below, information, gini_gain] : scorer_of(listing).cuts()) {
        sheet.add_row(listing.values[below.value_or(0)], information.gain, information.split_info,
                      information.gain_ratio(), gini_gain);
    }
    return sheet;
}

} // namespace dt
