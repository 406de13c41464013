#include "core/objective/margins.hpp"

#include "core/model/link.hpp"

namespace dt {
namespace {

// A row's loss is cut off here, so that the exact sums have a known range.
constexpr double worst_loss = 4 * widest_margin;

} // namespace

LossSums::LossSums(const Schema& schema)
    : losses(worst_loss * schema.real_weight()), weights(schema.real_weight()) {}

Margins::Margins(const Dataset& rows, const Objective& objective, std::span<const double> start)
    : data(rows), count(start.size()), objective_(objective), rows_(data.schema.rows),
      margins_(rows_ * count), gradients_(margins_.size()) {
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

GradientBounds Margins::refresh(Workers& workers) {
    const std::size_t part_rows = std::max<std::size_t>(16, 65'536 / count);
    std::vector<GradientBounds> bounds(workers.size());
    workers.run((rows_ + part_rows - 1) / part_rows, [&](std::size_t part, std::size_t worker) {
        bounds[worker].widen(objective_.find_gradients(*this, part * part_rows,
                                                       std::min(rows_, (part + 1) * part_rows)));
    });
    std::ranges::for_each(bounds, [&](GradientBounds other) { bounds.front().widen(other); });
    return bounds.front();
}

void Margins::add_losses(std::span<const Row> rows, LossSums& sums, const Workers& workers) const {
    for (const Row row : rows) {
        workers.checkpoint();
        sums.losses.add(weight(row) * std::min(worst_loss, objective_.loss(*this, row)));
        sums.weights.add(weight(row));
    }
}

} // namespace dt
