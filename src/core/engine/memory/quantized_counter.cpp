#include "core/engine/memory/quantized_counter.hpp"

#include "core/base/processor.hpp"
#include "core/histogram/kernel.hpp"

namespace dt {
namespace {

// From its lowest bit, a bin holds the number of its rows, their hessians and their gradients.
constexpr int count_bits = 12;
constexpr int gradient_shift = 2 * count_bits + QuantizedGradient::hessian_bits;
static_assert(gradient_shift + count_bits + QuantizedGradient::gradient_bits == 64);
constexpr std::size_t most_pending = (1U << count_bits) - 1;

constexpr std::size_t feature_bins = 256;
constexpr std::size_t longest_run = 22;

// With the number of features known, every code and histogram lies at a constant offset.
template <std::size_t Features>
void count_run(std::span<const Row> rows, const QuantizedGradient* gradients,
               const CodeColumn& first, std::uint64_t* bins) {
    const std::uint8_t* codes = first.narrow;
    const std::size_t stride = first.stride;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Row ahead = rows[std::min(i + rows_ahead, rows.size() - 1)];
        __builtin_prefetch(codes + ahead * stride);
        __builtin_prefetch(codes + ahead * stride + Features - 1);
        __builtin_prefetch(gradients + ahead);
        const std::uint8_t* row = codes + rows[i] * stride;
        const QuantizedGradient own = gradients[rows[i]];
        const std::uint64_t term = static_cast<std::uint64_t>(own.gradient) << gradient_shift |
                                   static_cast<std::uint64_t>(own.hessian) << count_bits | 1;
#pragma GCC unroll 22
        for (std::size_t feature = 0; feature < Features; ++feature) {
            bins[feature * feature_bins + row[feature]] += term;
        }
    }
}

constexpr auto run_counters = []<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::array{count_run<Index + 1>...};
}
(std::make_index_sequence<longest_run>());

void add_widened(const std::uint64_t* bins, std::size_t count, int wide_count_bits,
                 CountedGradient* sums) {
    auto* words = reinterpret_cast<Amount*>(sums);
    constexpr std::uint64_t sign = std::uint64_t{1} << 63;
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint64_t bin = bins[i];
        const std::uint64_t hessian =
            (bin & ((std::uint64_t{1} << gradient_shift) - 1)) >> count_bits;
        words[2 * i] +=
            static_cast<Amount>(((bin ^ sign) >> gradient_shift) - (sign >> gradient_shift));
        words[2 * i + 1] += static_cast<Amount>(hessian << wide_count_bits | (bin & most_pending));
    }
}

} // namespace

QuantizedCounter::QuantizedCounter(const Dataset& data) : data_(&data) {
    std::size_t bins = 0;
    for (const CodeColumn& column : data.columns) {
        first_bins_.push_back(bins);
        if (column.narrow == nullptr) {
            continue;
        }
        bins += feature_bins;
        // A block is divided into runs of about one length.
        const std::size_t runs = (column.stride + longest_run - 1) / longest_run;
        if (runs_.empty() || runs_.back().first->narrow + runs_.back().features != column.narrow ||
            runs_.back().features * runs >= column.stride) {
            runs_.push_back({&column, 0});
        }
        ++runs_.back().features;
    }
    bins_.assign(bins, 0);
}

void QuantizedCounter::add(std::span<const Row> rows, const QuantizedGradient* gradients,
                           const Workers& workers) {
    while (!rows.empty()) {
        workers.checkpoint();
        const std::span<const Row> some =
            rows.first(std::min(rows.size(), most_pending - pending_));
        for (std::uint64_t* bins = bins_.data(); const auto [first, features] : runs_) {
            run_counters.at(features - 1)(some, gradients, *first, bins);
            bins += features * feature_bins;
        }
        rows = rows.subspan(some.size());
        pending_ += some.size();
        if (pending_ == most_pending) {
            widen();
        }
    }
}

void QuantizedCounter::widen() {
    if (std::exchange(pending_, 0) == 0) {
        return;
    }
    const CountedGradient::Format format(data_->schema);
    run_vectorised([&] {
        for (const auto& [feature, sums] : destinations) {
            add_widened(&bins_[first_bins_[feature]], data_->schema.domains[feature].levels + 1,
                        format.count_bits, sums);
        }
    });
    std::ranges::fill(bins_, 0);
}

} // namespace dt
