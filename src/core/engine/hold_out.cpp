#include "core/engine/hold_out.hpp"

#include <algorithm>
#include <cmath>

#include "core/engine/engine.hpp"

namespace dt {
namespace {

std::size_t count_distinct(Buffer<std::uint64_t> hashes) {
    std::ranges::sort(hashes);
    return std::unique(hashes.begin(), hashes.end()) - hashes.begin();
}

bool is_contingency_table(const Dataset& data) {
    const auto is_whole = [&](Amount weight) { return weight % data.schema.weights.one() == 0; };
    if (data.weights.empty() || data.labels.empty() ||
        !std::ranges::all_of(data.weights, is_whole)) {
        return false;
    }
    Buffer<std::uint64_t> of_features(data.schema.rows, 0);
    Buffer<std::uint64_t> of_rows;
    for (Row row = 0; row < data.schema.rows; ++row) {
        for (const CodeColumn& column : data.columns) {
            of_features[row] = mix(of_features[row], column[row]);
        }
        of_rows.push_back(mix(of_features[row], data.labels[row]));
    }
    return count_distinct(std::move(of_rows)) == data.schema.rows &&
           4 * count_distinct(std::move(of_features)) <= 3 * data.schema.rows;
}

} // namespace

bool can_hold_out(const Engine& engine) {
    const Schema& schema = engine.schema();
    return schema.large ||
           (schema.rows >= fewest_rows_to_hold_out && !is_contingency_table(*engine.dataset()));
}

// In a large table each row draws for itself, so that its parts need not know of each other. A
// small one is stratified: its rows are sorted by their target, and dealt to the folds in turn.
Buffer<Side> hold_out(const Dataset& data, const RowDraws& draws, double share, std::size_t fold) {
    if (const Blocks* blocks = draws.blocks(); blocks != nullptr && BlockedFolds::suit(*blocks)) {
        const bool has_groups = blocks->group_count() > 1;
        const BlockedFolds folds(*blocks, has_groups ? std::max(2L, std::lround(1 / share)) : 1,
                                 has_groups ? std::max(share, 0.25) : share, draws.seed());
        return folds.sides(data, fold % folds.count());
    }
    const auto draw_of = [&](Row row) { return draws.fraction(row, UINT64_MAX); };
    const auto side_at = [&](double place) {
        return static_cast<std::size_t>(place / share) == fold ? Side::HeldOut : Side::Training;
    };
    Buffer<Side> sides(data.schema.rows, Side::Training);
    Buffer<Row> eligible;
    for (Row row = 0; row < sides.size(); ++row) {
        if (!data.is_dominant(row)) {
            eligible.push_back(row);
            sides[row] = data.schema.large ? side_at(draw_of(row)) : Side::Training;
        }
    }
    if (data.schema.large) {
        return sides;
    }
    std::ranges::sort(eligible, {}, [&](Row row) {
        return std::pair(data.labels.empty() ? data.numbers[row] : data.labels[row], draw_of(row));
    });
    for (std::size_t i = 0; i < eligible.size(); ++i) {
        sides[eligible[i]] = side_at(std::fmod((static_cast<double>(i) + 0.5) * share, 1));
    }
    if (!eligible.empty() && std::ranges::count(sides, Side::Training) == 0) {
        sides[eligible.back()] = Side::Training;
    }
    return sides;
}

} // namespace dt
