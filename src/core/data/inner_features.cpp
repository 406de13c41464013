#include "core/data/inner_features.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace dt {
namespace {

SourceColumn column_for(Accessor accessor, Type type) {
    SourceColumn column{accessor.name(), type, std::string(type_name(type)), false, {}};
    column.accessor = std::move(accessor);
    return column;
}

std::uint64_t rows_needed(const Inventory& inventory) {
    return std::min(inventory.rows(), std::clamp<std::uint64_t>(inventory.rows() / 1000, 2, 20));
}

std::vector<SourceColumn> positions_of(const Inventory& inventory, Type type,
                                       std::vector<Notice>& notices) {
    Accessor accessor = inventory.whole();
    std::vector<SourceColumn> columns;
    std::int64_t position = 0;
    std::int64_t rows = 0;
    for (const auto& [next, step] : inventory.position_steps()) {
        for (; rows >= static_cast<std::int64_t>(rows_needed(inventory)) && position < next;
             ++position) {
            if (columns.size() == limits::features) {
                throw Error(Fault::LimitExceeded,
                            concat("column ", in_quotes(accessor.column),
                                   " has more positions than the limit of ", limits::features),
                            "Take a slice of it in a query.");
            }
            accessor.position = static_cast<std::int32_t>(position);
            columns.push_back(column_for(accessor, type));
        }
        position = next;
        rows += step;
    }
    if (inventory.position_steps().size() > 2) {
        notices.push_back(
            {concat("the values of column ", in_quotes(accessor.column),
                    " differ in length, and a position that one lacks counts as NULL"),
             "If it is a set and not a vector, cast it to text[] in a query."});
    }
    return columns;
}

// Every feature costs time and memory in each row, so only the commonest entries are kept, and
// those of the others that go with the target. The bar for that is so high that noise passes it in
// one survey of a hundred, so the choice does not flatter a later cross-validation.
std::vector<std::size_t> chosen_entries(const Inventory& inventory, bool are_elements,
                                        const Association& association,
                                        std::vector<Notice>& notices) {
    constexpr std::size_t most_telling = 200;
    const std::size_t most_common =
        std::clamp<std::size_t>(100'000'000 / (inventory.rows() + 1), 100, 1000);
    const auto rows_of = [&](std::size_t id) { return inventory.tallies()[id].sums.rows; };
    std::vector<std::size_t> ids;
    for (std::size_t id = 0; id < inventory.tallies().size(); ++id) {
        if (inventory.is_element(id) == are_elements && rows_of(id) >= rows_needed(inventory)) {
            ids.push_back(id);
        }
    }
    const std::size_t candidates = ids.size();
    if (candidates <= most_common) {
        return ids;
    }
    std::ranges::sort(ids, {},
                      [&](std::size_t id) { return std::pair(~rows_of(id), inventory.key(id)); });
    std::vector<std::pair<double, std::size_t>> telling;
    const double bar = std::log(100 * static_cast<double>(candidates));
    for (std::size_t rank = most_common; rank < candidates; ++rank) {
        if (const double evidence =
                to_digits(association.evidence(inventory.tallies()[ids[rank]].sums), 6);
            evidence > bar) {
            telling.emplace_back(-evidence, rank);
        }
    }
    std::ranges::sort(telling);
    telling.resize(std::min(telling.size(), most_telling));
    std::vector<std::size_t> chosen(ids.begin(),
                                    ids.begin() + static_cast<std::ptrdiff_t>(most_common));
    for (const auto& [evidence, rank] : telling) {
        chosen.push_back(ids[rank]);
    }
    notices.push_back(
        {concat("column ", in_quotes(inventory.whole().column), " has ",
                inventory.has_skipped_some() ? "at least " : "", candidates,
                are_elements ? " elements" : " paths", "; the ", most_common,
                " commonest are used, and ", telling.size(), " more that go with the target"),
         "To use another, make it a column in a query."});
    return chosen;
}

SourceColumn column_for_path(Accessor accessor, const Inventory::Tally& tally,
                             std::vector<std::string>& mixed) {
    const std::uint64_t rows = tally.sums.rows;
    if (2 * tally.numbers > rows) {
        accessor.is_mixed = tally.numbers < rows || tally.has_nested;
        if (accessor.is_mixed) {
            mixed.push_back(accessor.name());
        }
        return column_for(std::move(accessor), Type::Numeric);
    }
    return column_for(std::move(accessor), tally.has_nested         ? Type::Text
                                           : tally.booleans == rows ? Type::Boolean
                                           : tally.numbers + tally.booleans == 0
                                               ? Inventory::type_of_strings(tally)
                                               : Type::Text);
}

std::vector<SourceColumn> entries_of(const Inventory& inventory, const Association& association,
                                     std::vector<Notice>& notices) {
    std::vector<SourceColumn> columns;
    std::vector<std::string> mixed;
    for (const bool are_elements : {false, true}) {
        std::vector<std::size_t> ids =
            chosen_entries(inventory, are_elements, association, notices);
        std::ranges::sort(ids, {}, [&](std::size_t id) { return inventory.key(id); });
        for (const std::size_t id : ids) {
            columns.push_back(are_elements ? column_for(inventory.accessor(id), Type::Boolean)
                                           : column_for_path(inventory.accessor(id),
                                                             inventory.tallies()[id], mixed));
        }
    }
    if (!mixed.empty()) {
        notices.push_back(
            {concat(mixed.front(),
                    mixed.size() > 1 ? concat(" and ", mixed.size() - 1, " more paths are") : " is",
                    " mostly numbers, and other values there count as NULL"),
             "If those mean something, convert them in a query."});
    }
    return columns;
}

} // namespace

std::vector<SourceColumn> inner_features(const Inventory& inventory, Type element_type,
                                         const Association& association,
                                         std::vector<Notice>& notices) {
    const Accessor& whole = inventory.whole();
    if (whole.container == Container::Money) {
        return {column_for(whole, Type::Numeric)};
    }
    std::vector<SourceColumn> columns = has_positions(whole.container)
                                            ? positions_of(inventory, element_type, notices)
                                            : entries_of(inventory, association, notices);
    if (inventory.is_too_deep()) {
        notices.push_back(
            {concat("parts of column ", in_quotes(whole.column),
                    " are not used, since they are nested too deeply or their keys are too long"),
             concat("A path has up to ", limits::path_keys,
                    " keys, and cannot pass through an array. An array has one dimension. Take "
                    "such parts out in a query.")});
    }
    if (const std::optional<Accessor> path = inventory.path_of_fractions()) {
        notices.push_back({concat("fractions in JSON arrays are not used, as in ",
                                  in_quotes(path->dotted_name())),
                           "To use an array's positions, make it a real[] column in a query."});
    } else if (columns.empty() && inventory.rows() > 0) {
        notices.push_back({concat("column ", in_quotes(whole.column),
                                  " gives no features, since nothing in it is in ",
                                  rows_needed(inventory), " rows or more"),
                           "Train on more rows, or leave it out."});
    }
    return columns;
}

} // namespace dt
