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
Buffer<std::uint8_t> hold_out(const Dataset& data, const RowDraws& draws, double share,
                              std::size_t fold) {
    const auto draw_of = [&](Row row) { return draws.fraction(row, UINT64_MAX); };
    const auto is_in_fold = [&](double place) {
        return static_cast<std::size_t>(place / share) == fold ? 1 : 0;
    };
    Buffer<std::uint8_t> flags(data.schema.rows, 0);
    Buffer<Row> eligible;
    for (Row row = 0; row < flags.size(); ++row) {
        if (!data.is_dominant(row)) {
            eligible.push_back(row);
            flags[row] = data.schema.large ? is_in_fold(draw_of(row)) : 0;
        }
    }
    if (data.schema.large) {
        return flags;
    }
    std::ranges::sort(eligible, {}, [&](Row row) {
        return std::pair(data.labels.empty() ? data.numbers[row] : data.labels[row], draw_of(row));
    });
    for (std::size_t i = 0; i < eligible.size(); ++i) {
        flags[eligible[i]] = is_in_fold(std::fmod((static_cast<double>(i) + 0.5) * share, 1));
    }
    if (!eligible.empty() && std::ranges::count(flags, 0) == 0) {
        flags[eligible.back()] = 0;
    }
    return flags;
}

} // namespace dt
