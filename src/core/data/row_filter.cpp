#include "core/data/row_filter.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/result_set.hpp"
#include "core/data/weights.hpp"

namespace dt {

void keep_rows(std::span<ColumnBatch> batch, std::span<const std::size_t> kept) {
    for (ColumnBatch& column : batch) {
        for (std::size_t i = 0; kept.size() < column.rows && i < kept.size(); ++i) {
            column.bits[i] = column.bits[kept[i]];
            column.nulls[i] = column.nulls[kept[i]];
        }
        column.rows = kept.size();
    }
}

RowFilter::RowFilter(const Roles& roles)
    : RowNumbers(roles), layout_(roles.layout()), target_(roles.target.value_or(TargetRole())) {
    if (roles.weight) {
        const SourceColumn& column = roles.source[*roles.weight];

        weight_subject_ = concat("a weight in column ", in_quotes(column.name));
    }
    if (roles.exposure) {
        exposure_name_ = roles.source[*roles.exposure].name;
    }
    for (std::size_t i = 0; i < roles.features.size(); ++i) {
        if (roles.features[i].feature.use != Feature::Use::Splits) {
            blocks_.emplace_back(i, roles.features[i].feature);
        }
    }
}

bool RowFilter::has_target(const ColumnBatch& target, std::size_t row) const {
    if (target.nulls[row]) {
        return false;
    }
    return target_.target.type == Type::Numeric && target_.read_as() == Type::Text
               ? target.text(row) != "NaN"
               : key_from_bits(target_.read_as(), target.bits[row]).has_value();
}

void RowFilter::check_blocks(std::span<const ColumnBatch> batch) const {
    for (const auto& [place, feature] : blocks_) {
        const ColumnBatch& column = batch[place];
        for (std::size_t row = 0; row < column.rows; ++row) {
            if (column.nulls[row] || !key_from_bits(feature.column_type(), column.bits[row])) {
                throw Error(Fault::InvalidValue,
                            concat(feature.option(), " column ", in_quotes(feature.name), " is ",
                                   column.nulls[row] ? "NULL" : "NaN", " in a row"),
                            "Leave such rows out, or give them a value with coalesce, in a query.");
            }
        }
    }
}

bool RowFilter::has_exposure(std::span<const ColumnBatch> batch, std::size_t row) {
    const bool is_null = batch[layout_.exposure.value()].nulls[row];
    const double own = is_null ? 0 : exposure(batch, row);
    if (is_null || !std::isfinite(own) || own < 0) {
        throw Error(Fault::InvalidValue,
                    concat("an exposure in column ", in_quotes(exposure_name_), " is ",
                           is_null ? "NULL" : number_text(own)),
                    "An exposure must be a finite number, 0 or more. Correct or filter such rows.");
    }
    if (own > limits::total_weight) {
        throw Error(Fault::LimitExceeded,
                    concat("an exposure in column ", in_quotes(exposure_name_), " is ", own,
                           ", above the limit of ", limits::total_weight),
                    "Divide the exposures by a constant.");
    }
    if (own == 0 && layout_.target &&
        batch[*layout_.target].number(row, target_.target.type) != 0) {
        ++rows_.with_lost_events;
    }
    return weight(batch, row) > 0;
}

void RowFilter::apply(std::span<ColumnBatch> batch) {
    const std::size_t rows = batch.front().rows;
    std::vector<std::size_t> kept;
    kept.reserve(rows);
    for (std::size_t row = 0; row < rows; ++row) {
        if (!layout_.target || has_target(batch[*layout_.target], row)) {
            kept.push_back(row);
        }
    }
    rows_.seen += rows;
    rows_.with_target += kept.size();

    if (layout_.weight) {
        const ColumnBatch& weights = batch[*layout_.weight];
        std::erase_if(kept, [&](std::size_t row) {
            check_weight(only_if(!weights.nulls[row], given_weight(batch, row)), weight_subject_);
            return given_weight(batch, row) == 0;
        });
    }
    if (layout_.exposure) {
        std::erase_if(kept, [&](std::size_t row) { return !has_exposure(batch, row); });
        for (const std::size_t row : kept) {
            rows_.given_weight.add(given_weight(batch, row));
        }
    }
    rows_.used += kept.size();
    if (rows_.used > limits::rows) {
        throw Error(Fault::LimitExceeded,
                    concat("the source has more rows than the limit of ", limits::rows),
                    "Use a sample, as with TABLESAMPLE.");
    }

    keep_rows(batch, kept);
    check_blocks(batch);
}

void RowCounts::advise(std::vector<Notice>& notices) const {
    if (with_lost_events > 0) {
        notices.push_back(
            {concat(with_lost_events, with_lost_events == 1 ? " row has" : " rows have",
                    " events but an exposure of 0, and those events are not counted"),
             "If their exposure was rounded down, give it a least value with greatest, in a "
             "query."});
    }
}

void RowCounts::check_some_are_used(const std::string& target) const {
    if (seen == 0) {
        throw Error(Fault::NoData, "the source has no rows",
                    "Check its conditions, and any row-level security on it.");
    }
    if (with_target == 0) {
        throw Error(Fault::NoData,
                    concat("target ", in_quotes(target), " is NULL in ",
                           seen == 1 ? "the only row" : concat("all ", seen, " rows"),
                           " of the source"),
                    "Use rows whose outcome is known.");
    }
    if (used == 0) {
        throw Error(Fault::NoData, "every row with a target has weight 0",
                    "Give some rows a positive weight and, if there is one, exposure.");
    }
}

} // namespace dt
