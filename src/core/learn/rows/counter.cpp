#include "core/learn/rows/counter.hpp"

#include <array>
#include <bit>
#include <functional>

#include "core/base/radix_sort.hpp"
#include "core/learn/rows/contributions.hpp"
#include "core/learn/rows/lanes.hpp"
#include "core/learn/rows/target_moments.hpp"

namespace dt {
namespace {

constexpr std::size_t most_dense_features = 32;
constexpr std::size_t most_cached_cells = 32'768;
constexpr std::size_t most_marked_cells = std::size_t{1} << 18;

} // namespace

Counter::Counter(const Dataset& data, Statistic statistic, const Workers& workers)
    : data_(&data), workers_(&workers), statistic_(statistic), slots_(statistic.slots),
      slot_bits_(static_cast<int>(std::bit_width(slots_ - 1))), marked_amounts_(slots_, 0) {}

Totals Counter::totals(const Cases& cases) {
    Totals totals{{}, 0, cases.size()};
    with_contributions(statistic_, *data_, cases, [&](const auto& adding) {
        Amount* amounts = marked_amounts_.data();
        for (std::size_t i = 0; i < cases.size(); ++i) {
            adding.contribute(i, [&](Slot slot, auto sum) {
                if (amounts[slot] == 0) {
                    totals.sums.push_back({0, slot, 0});
                }
                amounts[slot] += sum;
            });
        }
        for (Cell& sum : totals.sums) {
            sum.amount = std::exchange(amounts[sum.slot], 0) * adding.unit;
            totals.weight += statistic_.is_weight(sum.slot) ? sum.amount : 0;
        }
    });
    normalize(totals.sums);
    if (statistic_.kind == Statistic::Kind::Moments && cases.size() > 0) {
        TargetMoments moments(data_->schema);
        moments.add(*data_, cases);
        moments.complete(totals, data_->schema);
    }
    return totals;
}

void Counter::count(const Cases& cases, std::span<const FeatureId> features,
                    const TableSource::Visit& visit) {
    with_contributions(statistic_, *data_, cases,
                       [&](const auto& adding) { count(adding, features, visit); });
}

template <class Contributions>
void Counter::count(const Contributions& adding, std::span<const FeatureId> features,
                    const TableSource::Visit& visit) {
    const std::size_t size = adding.cases.size();
    std::size_t dense_cells = 0;
    dense_positions_.clear();
    const auto flush = [&] {
        if (!dense_positions_.empty()) {
            count_dense(adding, features, dense_positions_, visit);
        }
        dense_positions_.clear();
        dense_cells = 0;
    };
    for (std::size_t position = 0; position < features.size(); ++position) {
        workers_->checkpoint();
        const FeatureId feature = features[position];
        const std::size_t stride = data_->columns[feature].stride;
        const std::size_t cells = (std::size_t{levels(feature)} + 1) * slots_;
        if (cells > 2 * size || cells > 8 * most_marked_cells) {
            const bool marks_pay = cells <= most_marked_cells && cells <= 256 * size;
            visit(position,
                  marks_pay ? count_marked(adding, feature) : count_sorted(adding, feature));
            continue;
        }
        // Narrow features are counted together while their tables fit the cache.
        if (!dense_positions_.empty() &&
            (stride == 0 || stride != data_->columns[features[dense_positions_[0]]].stride ||
             dense_cells + cells > most_cached_cells ||
             dense_positions_.size() == most_dense_features)) {
            flush();
        }
        dense_positions_.push_back(position);
        dense_cells += cells;
    }
    flush();
}

template <class Contributions>
void Counter::count_dense(const Contributions& adding, std::span<const FeatureId> features,
                          std::span<const std::size_t> positions, const TableSource::Visit& visit) {
    using Sum = typename Contributions::Sum;
    std::array<Lane, most_dense_features> lanes;
    const CodeColumn& first = data_->columns[features[positions[0]]];
    const std::size_t lane_count = positions.size();
    std::size_t span = 0; // of one slot's sums for every lane
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        lanes[lane] = {data_->columns[features[positions[lane]]].narrow - first.narrow, span};
        span += levels(features[positions[lane]]) + 1;
    }
    auto& storage = std::get<Buffer<Sum>&>(std::tie(dense_counts_, dense_amounts_));
    storage.assign(span * slots_, 0);
    Sum* sums = storage.data();

    if (first.narrow == nullptr) {
        for_each_code(first, adding.cases, [&](std::size_t i, Code code) {
            adding.contribute(i, [&](Slot slot, Sum sum) { sums[slot * span + code] += sum; });
        });
    }
    for (std::size_t start = 0; first.narrow != nullptr && start < adding.cases.size();
         start += cases_per_checkpoint) {
        workers_->checkpoint();
        count_lanes(adding, std::span(adding.cases.list), start, first,
                    std::span(lanes).first(lane_count), sums, span);
    }

    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const FeatureId feature = features[positions[lane]];
        const Code unknown = levels(feature);
        Cell* out = room_for((std::size_t{unknown} + 1) * slots_);
        for (Code code = 0; code <= unknown; ++code) {
            const Sum* sum = sums + lanes[lane].offset + code;
            for (Slot slot = 0; slot < slots_; ++slot, sum += span) {
                *out = {code, slot, *sum * adding.unit};
                out += *sum != 0 ? 1 : 0;
            }
        }
        visit(positions[lane], finish_table(out, feature));
    }
}

template <class Contributions>
Cells Counter::count_marked(const Contributions& adding, FeatureId feature) {
    const std::size_t cells = (std::size_t{levels(feature)} + 1) << slot_bits_;
    const std::size_t words = cells / 64 + 1;
    marked_amounts_.resize(std::max(cells, marked_amounts_.size()), 0);
    marks_.resize(std::max(words, marks_.size()), 0);
    const std::size_t size = adding.cases.size();
    Cell* out = room_for(size * Contributions::slots_per_case);

    const CodeColumn& codes = data_->columns[feature];
    Amount* amounts = marked_amounts_.data();
    std::uint64_t* marks = marks_.data();
    const int slot_bits = slot_bits_;
    for_each_code(codes, adding.cases, [&](std::size_t i, Code code) {
        const std::size_t first = std::size_t{code} << slot_bits;
        adding.contribute(i, [&](Slot slot, auto sum) {
            amounts[first + slot] += sum;
            marks[(first + slot) / 64] |= std::uint64_t{1} << (first + slot) % 64;
        });
    });
    for (std::size_t word = 0; word < words; ++word) {
        for (std::uint64_t bits = std::exchange(marks[word], 0); bits != 0; bits &= bits - 1) {
            const std::size_t cell = word * 64 + std::countr_zero(bits);
            *out = {static_cast<Code>(cell >> slot_bits),
                    static_cast<Slot>(cell & ((1U << slot_bits) - 1)),
                    std::exchange(amounts[cell], 0) * adding.unit};
            out += out->amount != 0 ? 1 : 0;
        }
    }
    return finish_table(out, feature);
}

template <class Contributions>
Cells Counter::count_sorted(const Contributions& adding, FeatureId feature) {
    const std::size_t size = adding.cases.size();
    const CodeColumn& codes = data_->columns[feature];
    if constexpr (std::is_same_v<Contributions, ClassCounts>) {
        if (std::bit_width(levels(feature)) + slot_bits_ <= 32) {
            return count_sorted_places(adding.cases, adding.unit, feature);
        }
    }
    table_.resize(size * Contributions::slots_per_case);
    Cell* out = table_.data();
    for_each_code(codes, adding.cases, [&](std::size_t i, Code code) {
        adding.contribute(i, [&](Slot slot, auto sum) {
            *out++ = {code, slot, sum * adding.unit};
        });
    });
    const auto place = [bits = slot_bits_](const Cell& cell) {
        return std::uint64_t{cell.value} << bits | cell.slot;
    };
    radix_sort(table_, spare_, place, *workers_);

    out = table_.data();
    for (std::size_t i = 1; i < table_.size(); ++i) {
        if (place(table_[i]) == place(*out)) {
            out->amount += table_[i].amount;
        } else {
            *++out = table_[i];
        }
    }
    Cell* end = table_.empty() ? out : out + 1;
    return finish_table(
        std::remove_if(table_.data(), end, [](const Cell& c) { return c.amount == 0; }), feature);
}

// Where every case weighs the same, only its place is sorted, which is a quarter of a cell.
Cells Counter::count_sorted_places(const Cases& cases, Amount unit, FeatureId feature) {
    const int slot_bits = slot_bits_;
    places_.resize(cases.size());
    for_each_code(data_->columns[feature], cases,
                  [slot_bits, places = places_.data(), list = cases.list.data()](
                      std::size_t i, Code code) { places[i] = code << slot_bits | list[i].label; });
    radix_sort(places_, spare_places_, std::identity(), *workers_);

    Cell* out = room_for(places_.size());
    for (auto place = places_.begin(); place != places_.end();) {
        const std::uint32_t first = *place;
        Amount amount = unit;
        while (++place != places_.end() && *place == first) {
            amount += unit;
        }
        *out++ = {first >> slot_bits, first & ((1U << slot_bits) - 1), amount};
    }
    return finish_table(out, feature);
}

Cell* Counter::room_for(std::size_t cells) {
    table_.resize(std::max(table_.size(), cells));
    return table_.data();
}

Cells Counter::finish_table(const Cell* end, FeatureId feature) {
    const std::size_t size = end - table_.data();
    for (std::size_t i = size; i > 0 && table_[i - 1].value == levels(feature); --i) {
        table_[i - 1].value = unknown_value;
    }
    return {table_.data(), size};
}

} // namespace dt
