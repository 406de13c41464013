#include "core/objective/margins.hpp"

#include "core/base/processor.hpp"
#include "core/model/link.hpp"

namespace dt {
namespace {

// A row's loss is cut off here, so that the exact sums have a known range.
constexpr double worst_loss = 4 * widest_margin;

// So many margins, with their gradients, stay in the cache while they are worked on.
constexpr std::size_t part_margins = 8192;

Amount measure_gradients(const float* gradients, const float* hessians, std::size_t count,
                         GradientSizes& sizes) {
    constexpr float most_counted = 1024; // Its units fit 32 bits.
    float largest_gradient = sizes.largest_gradient;
    float largest_hessian = sizes.largest_hessian;
    Amount total = 0;
#pragma omp simd reduction(max : largest_gradient, largest_hessian) reduction(+ : total)
    for (std::size_t i = 0; i < count; ++i) {
        const float size = std::abs(gradients[i]);
        largest_gradient = size > largest_gradient ? size : largest_gradient;
        largest_hessian = hessians[i] > largest_hessian ? hessians[i] : largest_hessian;
        total += static_cast<std::int32_t>((size < most_counted ? size : most_counted) /
                                           GradientSizes::unit);
    }
    sizes.largest_gradient = largest_gradient;
    sizes.largest_hessian = largest_hessian;
    return total;
}

// Rounds to the nearest unit, but keeps each hessian above 0, and everything within its bits.
void round_gradients(const float* gradients, const float* hessians, std::size_t count,
                     const Newton& units, QuantizedGradient* out) {
    constexpr int largest_gradient = (1 << (QuantizedGradient::gradient_bits - 1)) - 1;
    constexpr int largest_hessian = (1 << QuantizedGradient::hessian_bits) - 1;
    const auto per_gradient = static_cast<float>(1 / units.gradients.real(1));
    const auto per_hessian = static_cast<float>(1 / units.hessians.real(1));
    const auto within = [](float number, int lowest, int highest) {
        const int whole = static_cast<int>(number + std::copysign(0.5F, number));
        const int raised = whole < lowest ? lowest : whole;
        return raised > highest ? highest : raised;
    };
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i) {
        out[i].gradient = static_cast<std::int16_t>(
            within(gradients[i] * per_gradient, -largest_gradient, largest_gradient));
        out[i].hessian =
            static_cast<std::uint16_t>(within(hessians[i] * per_hessian, 1, largest_hessian));
    }
}

} // namespace

void GradientSizes::merge(const GradientSizes& other) {
    largest_gradient = std::max(largest_gradient, other.largest_gradient);
    largest_hessian = std::max(largest_hessian, other.largest_hessian);
    totals.resize(other.totals.size());
    std::ranges::transform(totals, other.totals, totals.begin(), std::plus());
}

LossSums::LossSums(const Schema& schema)
    : losses(worst_loss * schema.real_weight()), weights(schema.real_weight()) {}

Margins::Margins(const Dataset& rows, const Objective& objective, std::span<const double> start)
    : data(rows), count(start.size()), objective_(objective), rows_(data.schema.rows),
      margins_(rows_ * count), gradients_(margins_.size()), hessians_(margins_.size()) {
    for (Row row = 0; row < rows_ && (!data.weights.empty() || objective.has_class_weights());
         ++row) {
        weights_.push_back(
            std::min(objective.heaviest_row, data.schema.weights.real(data.weight(row))) *
            (data.labels.empty() ? 1 : objective.class_weight(data.labels[row])));
    }
    for (std::size_t margin = 0; margin < count; ++margin) {
        std::ranges::fill(of(margin), start[margin]);
    }
}

GradientSizes Margins::refresh(Workers& workers) {
    const std::size_t part_rows = std::max<std::size_t>(16, part_margins / count);
    GradientSizes all;
    all.totals.resize(count);
    std::vector<GradientSizes> sizes(workers.size(), all);
    workers.run((rows_ + part_rows - 1) / part_rows, [&](std::size_t part, std::size_t worker) {
        const std::size_t first = part * part_rows;
        const std::size_t end = std::min(rows_, first + part_rows);
        objective_.find_gradients(*this, first, end);
        for (std::size_t margin = 0; margin < count; ++margin) {
            sizes[worker].totals[margin] += run_vectorised([&] {
                return measure_gradients(&gradients(margin)[first], &hessians(margin)[first],
                                         end - first, sizes[worker]);
            });
        }
    });
    std::ranges::for_each(sizes, [&](const GradientSizes& some) { all.merge(some); });
    return all;
}

void Margins::quantize(std::size_t margin, const Newton& units, std::span<QuantizedGradient> out,
                       Workers& workers) const {
    workers.run((rows_ + part_margins - 1) / part_margins, [&](std::size_t part, std::size_t) {
        const std::size_t first = part * part_margins;
        run_vectorised([&] {
            round_gradients(&gradients_[margin * rows_ + first], &hessians_[margin * rows_ + first],
                            std::min(part_margins, rows_ - first), units, &out[first]);
        });
    });
}

void Margins::add_losses(std::span<const Row> rows, LossSums& sums, const Workers& workers) const {
    for (const Row row : rows) {
        workers.checkpoint();
        sums.losses.add(weight(row) * std::min(worst_loss, objective_.loss(*this, row)));
        if (!weights_.empty()) {
            sums.weights.add(weight(row));
        }
    }
    sums.weights.add(weights_.empty() ? static_cast<double>(rows.size()) : 0);
}

} // namespace dt
