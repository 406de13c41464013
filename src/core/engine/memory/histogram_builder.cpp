#include "core/engine/memory/histogram_builder.hpp"

#include <array>
#include <bit>
#include <functional>

#include "core/base/radix_sort.hpp"
#include "core/engine/memory/target_moments.hpp"
#include "core/histogram/contributions.hpp"
#include "core/histogram/kernel.hpp"

namespace dt {
namespace {

constexpr std::size_t most_cached_entries = 32'768;
constexpr std::size_t most_marked_entries = std::size_t{1} << 18;

} // namespace

HistogramBuilder::HistogramBuilder(const Dataset& data, HistogramLayout layout,
                                   const Workers& workers)
    : data_(&data), workers_(&workers), layout_(layout), statistics_(layout.statistics),
      statistic_bits_(static_cast<int>(std::bit_width(statistics_ - 1))),
      marked_amounts_(statistics_, 0) {}

NodeStats HistogramBuilder::stats(const Cases& cases) {
    NodeStats stats{{}, 0, cases.size()};
    with_contributions(layout_, *data_, cases, [&](const auto& adding) {
        Amount* amounts = marked_amounts_.data();
        for (std::size_t i = 0; i < cases.size(); ++i) {
            adding.contribute(i, [&](StatisticId statistic, auto sum) {
                if (amounts[statistic] == 0) {
                    stats.sums.push_back({0, statistic, 0});
                }
                amounts[statistic] += sum;
            });
        }
        for (Entry& sum : stats.sums) {
            sum.amount = std::exchange(amounts[sum.statistic], 0) * adding.unit;
            stats.weight += layout_.is_weight(sum.statistic) ? sum.amount : 0;
        }
    });
    normalize(stats.sums);
    if (layout_.kind == HistogramLayout::Kind::Moments && cases.size() > 0) {
        TargetMoments moments(data_->schema);
        moments.add(*data_, cases);
        moments.complete(stats, data_->schema);
    }
    return stats;
}

void HistogramBuilder::count(const Cases& cases, std::span<const FeatureId> features,
                             const HistogramSource::Visit& visit) {
    with_contributions(layout_, *data_, cases,
                       [&](const auto& adding) { count(adding, features, visit); });
}

template <class Contributions>
void HistogramBuilder::count(const Contributions& adding, std::span<const FeatureId> features,
                             const HistogramSource::Visit& visit) {
    const std::size_t size = adding.cases.size();
    std::size_t dense_entries = 0;
    dense_positions_.clear();
    const auto flush = [&] {
        if (!dense_positions_.empty()) {
            count_together(adding, features, dense_positions_, visit);
        }
        dense_positions_.clear();
        dense_entries = 0;
    };
    for (std::size_t position = 0; position < features.size(); ++position) {
        workers_->checkpoint();
        const FeatureId feature = features[position];

        const std::size_t entries = (std::size_t{levels(feature)} + 1) * statistics_;
        if (entries > 2 * size || entries > 8 * most_marked_entries) {
            const bool marks_pay = entries <= most_marked_entries && entries <= 256 * size;
            visit(position,
                  marks_pay ? count_marked(adding, feature) : count_sorted(adding, feature));
            continue;
        }
        // Features are counted together while their histograms fit the cache.
        if (dense_entries + entries > most_cached_entries ||
            dense_positions_.size() == most_lanes) {
            flush();
        }
        dense_positions_.push_back(position);
        dense_entries += entries;
    }
    flush();
}

template <class Contributions>
void HistogramBuilder::count_together(const Contributions& adding,
                                      std::span<const FeatureId> features,
                                      std::span<const std::size_t> positions,
                                      const HistogramSource::Visit& visit) {
    using Sum = typename Contributions::Sum;
    std::size_t span = 0; // the number of sums for each statistic, over all lanes
    for (const std::size_t position : positions) {
        span += levels(features[position]) + 1;
    }
    auto& storage = std::get<Buffer<Sum>&>(std::tie(dense_counts_, dense_amounts_));
    storage.assign(span * statistics_, 0);
    std::array<Lane<Sum>, most_lanes> lanes;
    for (std::size_t lane = 0, offset = 0; lane < positions.size(); ++lane) {
        lanes[lane] = {&data_->columns[features[positions[lane]]], &storage[offset]};
        offset += levels(features[positions[lane]]) + 1;
    }
    count_dense(
        adding, std::span(adding.cases.list),
        std::span<const Lane<Sum>>(lanes.data(), positions.size()),
        [span](Code code, StatisticId statistic) { return statistic * span + code; }, *workers_);

    for (std::size_t lane = 0; lane < positions.size(); ++lane) {
        const FeatureId feature = features[positions[lane]];
        const Code unknown = levels(feature);
        Entry* out = room_for((std::size_t{unknown} + 1) * statistics_);
        for (Code code = 0; code <= unknown; ++code) {
            const Sum* sum = lanes[lane].sums + code;
            for (StatisticId statistic = 0; statistic < statistics_; ++statistic, sum += span) {
                *out = {code, statistic, *sum * adding.unit};
                out += *sum != 0 ? 1 : 0;
            }
        }
        visit(positions[lane], finish_histogram(out, feature));
    }
}

template <class Contributions>
Entries HistogramBuilder::count_marked(const Contributions& adding, FeatureId feature) {
    const std::size_t entries = (std::size_t{levels(feature)} + 1) << statistic_bits_;
    const std::size_t words = entries / 64 + 1;
    marked_amounts_.resize(std::max(entries, marked_amounts_.size()), 0);
    marks_.resize(std::max(words, marks_.size()), 0);
    const std::size_t size = adding.cases.size();
    Entry* out = room_for(size * Contributions::statistics_per_case);

    const CodeColumn& codes = data_->columns[feature];
    Amount* amounts = marked_amounts_.data();
    std::uint64_t* marks = marks_.data();
    const int statistic_bits = statistic_bits_;
    for_each_code(codes, adding.cases.list, [&](std::size_t i, Code code) {
        const std::size_t first = std::size_t{code} << statistic_bits;
        adding.contribute(i, [&](StatisticId statistic, auto sum) {
            amounts[first + statistic] += sum;
            marks[(first + statistic) / 64] |= std::uint64_t{1} << (first + statistic) % 64;
        });
    });
    for (std::size_t word = 0; word < words; ++word) {
        for (std::uint64_t bits = std::exchange(marks[word], 0); bits != 0; bits &= bits - 1) {
            const std::size_t entry = word * 64 + std::countr_zero(bits);
            *out = {static_cast<Code>(entry >> statistic_bits),
                    static_cast<StatisticId>(entry & ((1U << statistic_bits) - 1)),
                    std::exchange(amounts[entry], 0) * adding.unit};
            out += out->amount != 0 ? 1 : 0;
        }
    }
    return finish_histogram(out, feature);
}

template <class Contributions>
Entries HistogramBuilder::count_sorted(const Contributions& adding, FeatureId feature) {
    const std::size_t size = adding.cases.size();
    const CodeColumn& codes = data_->columns[feature];
    if constexpr (std::is_same_v<Contributions, ClassCounts>) {
        if (std::bit_width(levels(feature)) + statistic_bits_ <= 32) {
            return count_sorted_places(adding.cases, adding.unit, feature);
        }
    }
    histogram_.resize(size * Contributions::statistics_per_case);
    Entry* out = histogram_.data();
    for_each_code(codes, adding.cases.list, [&](std::size_t i, Code code) {
        adding.contribute(i, [&](StatisticId statistic, auto sum) {
            *out++ = {code, statistic, sum * adding.unit};
        });
    });
    const auto place = [bits = statistic_bits_](const Entry& entry) {
        return std::uint64_t{entry.value} << bits | entry.statistic;
    };
    radix_sort(histogram_, spare_, place, *workers_);

    out = histogram_.data();
    for (std::size_t i = 1; i < histogram_.size(); ++i) {
        if (place(histogram_[i]) == place(*out)) {
            out->amount += histogram_[i].amount;
        } else {
            *++out = histogram_[i];
        }
    }
    Entry* end = histogram_.empty() ? out : out + 1;
    return finish_histogram(
        std::remove_if(histogram_.data(), end, [](const Entry& c) { return c.amount == 0; }),
        feature);
}

// Where all cases weigh the same, it is enough to sort 32-bit keys of code and class, not entries.
Entries HistogramBuilder::count_sorted_places(const Cases& cases, Amount unit, FeatureId feature) {
    const int statistic_bits = statistic_bits_;
    places_.resize(cases.size());
    for_each_code(data_->columns[feature], cases.list,
                  [statistic_bits, places = places_.data(), list = cases.list.data()](std::size_t i,
                                                                                      Code code) {
                      places[i] = code << statistic_bits | list[i].label;
                  });
    radix_sort(places_, spare_places_, std::identity(), *workers_);

    Entry* out = room_for(places_.size());
    for (auto place = places_.begin(); place != places_.end();) {
        const std::uint32_t first = *place;
        Amount amount = unit;
        while (++place != places_.end() && *place == first) {
            amount += unit;
        }
        *out++ = {first >> statistic_bits, first & ((1U << statistic_bits) - 1), amount};
    }
    return finish_histogram(out, feature);
}

Entry* HistogramBuilder::room_for(std::size_t entries) {
    histogram_.resize(std::max(histogram_.size(), entries));
    return histogram_.data();
}

Entries HistogramBuilder::finish_histogram(const Entry* end, FeatureId feature) {
    const std::size_t size = end - histogram_.data();
    for (std::size_t i = size; i > 0 && histogram_[i - 1].value == levels(feature); --i) {
        histogram_[i - 1].value = unknown_value;
    }
    return {histogram_.data(), size};
}

} // namespace dt
