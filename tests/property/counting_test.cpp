// Frequency tables, their scores, and the summary from which bins are made.
#include <algorithm>
#include <array>

#include "core/base/radix_sort.hpp"
#include "core/data/bins.hpp"
#include "core/data/key_summary.hpp"
#include "core/histogram/criteria.hpp"
#include "core/histogram/frequency_table_json.hpp"
#include "support/naive.hpp"
#include "support/property.hpp"

namespace dt::support {
namespace {

void add(FrequencyTable& tally, const Sample& sample, const Record& record) {
    tally.add_row(record.values[0].as(sample.types[0]), record.target.as(sample.target_type),
                  count_of(record.weight));
}

bool is_near(double a, double b) {
    return std::abs(a - b) <= 1e-9 * std::max(1.0, std::abs(b));
}

RC_GTEST_PROP(FrequencyTable, MergesToTheSameTableInAnySplitAndOrder, ()) {
    Random random = drawn_random();
    Sample sample = random_sample(random, {.most_columns = 1, .numbers = false});
    const bool has_values = !random.one_in(5);
    const FrequencyTable empty(only_if(has_values, sample.types[0]));
    FrequencyTable whole = empty;
    for (Record& record : sample.records) {
        record.values[0] = has_values ? record.values[0] : Datum();
        record.weight *= random.pick(std::array{1.0, 1.0, 1.0, 0.0, 1e-9, 1e12});
        add(whole, sample, record);
    }

    random.shuffle(sample.records);
    std::vector<FrequencyTable> parts(random.between(1, 8), empty);
    for (const Record& record : sample.records) {
        add(parts[random.below(parts.size())], sample, record);
    }
    while (parts.size() > 1) {
        random.shuffle(parts);
        const FrequencyTable& last = parts.back();
        parts.front().merge(random.one_in(2) ? last
                                             : read_frequency_table(write_frequency_table(last)));
        parts.pop_back();
    }
    RC_ASSERT(write_frequency_table(parts.front()) == write_frequency_table(whole));
}

RC_GTEST_PROP(Scorer, AgreesWithTheTextbookFormulas, ()) {
    Random random = drawn_random();
    const std::size_t classes = random.between(1, 6);
    const double scale = random.pick(std::array{1.0, 1.0, 0.37, 1e-6, 1e4, 1e12});
    FrequencyTable tally(Type::Integer);
    const auto fill = [&](const Datum& value, std::size_t least) {
        naive::Counts counts(classes);
        for (std::size_t label = 0; label < classes; ++label) {
            const std::size_t drawn = random.one_in(3) ? 0 : random.below(50);
            counts[label] = scale * static_cast<double>(drawn + (label == 0 ? least : 0));
            tally.add_row(value.as(Type::Integer), Datum(concat(label)).as(Type::Text),
                          count_of(counts[label]));
        }
        return counts;
    };
    std::vector<naive::Counts> values(random.between(1, 10));
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = fill(static_cast<int>(i) - 3, 1);
    }
    const naive::Counts unknowns = random.one_in(2) ? fill({}, 0) : naive::Counts(classes);
    const double unknown = naive::total(unknowns);
    const naive::Counts all = naive::class_sums({naive::class_sums(values), unknowns});

    const double gain = naive::gain(naive::entropy, values, unknown);
    const double split_info = naive::split_info(values, unknown);
    RC_ASSERT(is_near(measure(tally, Measure::Entropy), naive::entropy(all)));
    RC_ASSERT(is_near(measure(tally, Measure::Gini), naive::gini(all)));
    RC_ASSERT(is_near(measure(tally, Measure::InformationGain), gain));
    RC_ASSERT(is_near(measure(tally, Measure::SplitInfo), split_info));
    RC_ASSERT(is_near(measure(tally, Measure::GainRatio), split_info > 0 ? gain / split_info : 0));
    RC_ASSERT(is_near(measure(tally, Measure::GiniGain), naive::gain(naive::gini, values, 0)));
    RC_ASSERT(
        is_near(measure(tally, Measure::ChiSquare) / scale, naive::chi_square(values) / scale));

    const ResultSet cuts = list_thresholds(tally);
    RC_ASSERT(cuts.rows() == values.size() - 1);
    for (std::size_t i = 0; i < cuts.rows(); ++i) {
        const auto cut = values.begin() + static_cast<std::ptrdiff_t>(i) + 1;
        const std::vector sides{naive::class_sums({values.begin(), cut}),
                                naive::class_sums({cut, values.end()})};
        RC_ASSERT(std::stoi(cuts.cell(i, 0)) == static_cast<int>(i) - 3);
        RC_ASSERT(is_near(std::stod(cuts.cell(i, 1)), naive::gain(naive::entropy, sides, unknown)));
        RC_ASSERT(is_near(std::stod(cuts.cell(i, 2)), naive::split_info(sides, unknown)));
        RC_ASSERT(is_near(std::stod(cuts.cell(i, 4)), naive::gain(naive::gini, sides, 0)));
    }
}

// Each range as its lowest and highest key.
std::vector<Key> summary_of(std::span<const Key> keys) {
    const Workers workers(1);
    KeySummary summary;
    for (const Key key : keys) {
        if (summary.is_full()) {
            summary.make_room(workers);
        }
        summary.add(key);
    }
    std::vector<Key> ranges;
    for (const KeyRange& range : summary.settled(workers).ranges) {
        ranges.insert(ranges.end(), {range.lowest, range.highest});
    }
    return ranges;
}

// The same, straight from the definition.
std::vector<Key> summary_of_sorted(const std::vector<Key>& keys) {
    const Key* key = keys.data();
    const std::size_t count = keys.size();
    int dropped = -1;
    for (std::size_t prefixes = SIZE_MAX; prefixes > KeySummary::most_prefixes;) {
        ++dropped;
        prefixes = 1;
        for (std::size_t i = 1; i < count; ++i) {
            prefixes += key[i] >> dropped != key[i - 1] >> dropped ? 1 : 0;
        }
    }
    std::vector<Key> ranges;
    for (std::size_t first = 0, i = 1; i <= count; ++i) {
        if (i == count || key[i] >> dropped != key[first] >> dropped) {
            ranges.insert(ranges.end(), {key[first], key[i - 1]});
            first = i;
        }
    }
    return ranges;
}

RC_GTEST_PROP(KeySummary, IgnoresOrderBeyondItsRoom, ()) {
    Random random = drawn_random();
    const std::size_t shift = random.below(49);
    const bool floating = random.one_in(3);
    std::vector<Key> keys(random.between(10'000, 14'000));
    for (Key& key : keys) {
        key = floating ? key_of(random.fraction() - 0.3) : static_cast<Key>(random.bits()) >> shift;
    }
    const std::vector<Key> shuffled = summary_of(keys);
    std::sort(keys.data(), keys.data() + keys.size());
    const bool shuffled_agrees = shuffled == summary_of_sorted(keys);
    const bool sorted_agrees = shuffled == summary_of(keys);
    RC_ASSERT(shuffled_agrees);
    RC_ASSERT(sorted_agrees);
}

RC_GTEST_PROP(Bins, AreConsecutiveAndAllUsed, ()) {
    Random random = drawn_random();
    std::vector<Amount> ranges(random.between(1, 600));
    for (Amount& range : ranges) {
        range = static_cast<Amount>(random.between(1, random.one_in(20) ? 5000 : 10));
    }
    const std::size_t most = random.between(2, 255);
    std::vector<KeyRange> keys;
    for (Key key = -1000; keys.size() < ranges.size(); key += random.one_in(50) ? 1'000'000 : 1) {
        keys.push_back({key, key});
    }
    const Buffer<Code> bins = assign_bins(Type::Integer, keys, ranges, most);
    RC_ASSERT(bins.front() == 0U);
    RC_ASSERT(std::ranges::adjacent_find(bins, [](Code a, Code b) { return b - a > 1; }) ==
              bins.end());
    RC_ASSERT(bins.back() + 1U == std::min(most, ranges.size()));
}

// Keys share their leading bits in groups, so that runs tie and are sorted again.
RC_GTEST_PROP(RadixSort, AgreesWithTheLibrary, ()) {
    Random random = drawn_random();
    const std::array masks{random.bits(), random.bits() >> random.below(64), std::uint64_t{0xFF},
                           random.bits() << random.below(64)};
    Buffer<std::uint64_t> keys(random.below(3000));
    for (std::uint64_t& key : keys) {
        key = random.bits() & random.pick(masks);
    }
    Buffer<std::uint64_t> expected = keys;
    std::ranges::sort(expected);
    Buffer<std::uint64_t> spare;
    radix_sort(keys, spare, std::identity(), Workers(1));
    RC_ASSERT(std::ranges::equal(keys, expected));
}

} // namespace
} // namespace dt::support
