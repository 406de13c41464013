#include "core/jobs/survey.hpp"

#include <set>

#include "core/base/text.hpp"
#include "core/data/inner_features.hpp"

namespace dt {
namespace {

// A name that is no column's may be that of a feature inside a column which it mentions.
std::set<std::size_t> columns_in(std::span<const SourceColumn> source,
                                 std::span<const std::string> names) {
    std::set<std::size_t> columns;
    for (const std::string& name : names) {
        const std::optional<std::size_t> own = try_column(source, name);
        for (std::size_t i = 0; i < source.size(); ++i) {
            if (own ? i == own : name.find(source[i].name) != std::string::npos) {
                columns.insert(i);
            }
        }
    }
    return columns;
}

std::set<std::size_t> columns_to_expand(std::span<const SourceColumn> source,
                                        const ColumnChoice& choice, const Expansion& expansion) {
    std::set<std::size_t> columns;
    for (const std::string& name : expansion.columns) {
        const SourceColumn& column = source[*columns.insert(find_column(source, name)).first];
        if (!column.container) {
            throw Error(Fault::WrongType,
                        concat("column ", in_quotes(column.name), " has type ",
                               column.declared_type, ", which cannot be expanded"),
                        "The types are jsonb, json, tsvector, vector, halfvec, money, and arrays "
                        "of text, enums or numbers. For free text, use to_tsvector in a query.");
        }
    }
    for (std::size_t i = 0; expansion.is_all && i < source.size(); ++i) {
        columns.insert(i);
    }
    if (choice.features) {
        columns = columns_in(source, *choice.features);
    }
    std::vector<std::string> others = choice.exclude;
    for (const std::optional<std::string>& name : {choice.target, choice.weight}) {
        if (name) {
            others.push_back(*name);
        }
    }
    for (const std::string& name : others) {
        columns.erase(try_column(source, name).value_or(source.size()));
    }
    std::erase_if(columns, [&](std::size_t i) { return !source[i].container; });
    return columns;
}

} // namespace

Survey::Survey(std::vector<SourceColumn> source, const ColumnChoice& choice,
               const Expansion& expansion)
    : source_(std::move(source)) {
    for (const std::size_t column : columns_to_expand(source_, choice, expansion)) {
        column_named(source_, source_[column].name); // Prediction finds a column by its name.
        columns_.push_back(column);
        inventories_.emplace_back(
            Accessor{source_[column].name, source_[column].container.value()});
    }
    // The job that follows refuses a bad target.
    const std::optional<std::size_t> target =
        choice.target && !columns_.empty() ? try_column(source_, *choice.target) : std::nullopt;
    target_ = target && source_[*target].type ? target : std::nullopt;
}

std::vector<WantedColumn> Survey::wanted() const {
    std::vector<WantedColumn> columns;
    for (const std::size_t column : columns_) {
        columns.push_back({column, Type::Text, source_[column].name, false, {}, true});
    }
    if (target_) {
        columns.push_back({*target_, source_[*target_].type.value(), source_[*target_].name, true});
    }
    return columns;
}

void Survey::append(std::span<ColumnBatch> batch, Workers& workers) {
    for (std::size_t row = 0; row < batch.front().rows; ++row) {
        Observation observation;
        if (target_) {
            const Value target = batch.back().value(row, source_[*target_].type.value());
            if (target.is_null || !key_from_bits(target.type, target.bits)) {
                continue;
            }
            observation = association_.observe(target);
        }
        for (std::size_t i = 0; i < inventories_.size(); ++i) {
            inventories_[i].add_row(batch[i].nulls[row] ? "" : batch[i].text(row), observation,
                                    workers);
        }
    }
}

bool Survey::restarts() {
    if (std::ranges::all_of(inventories_, &Inventory::is_complete)) {
        return false;
    }
    std::ranges::for_each(inventories_, &Inventory::restart);
    association_ = {};
    return true;
}

ResultSet Survey::run(Workers& /*workers*/) {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        const std::size_t origin = columns_[i];
        source_[origin].is_expanded = true;
        for (SourceColumn& column : inner_features(inventories_[i], source_[origin].element_type,
                                                   association_, notices_)) {
            column.origin = origin;
            // An amount of money keeps its column's name, and so takes its place.
            const bool is_whole = column.name == source_[origin].name;
            (is_whole ? source_[origin] : source_.emplace_back()) = std::move(column);
        }
    }
    inventories_.clear();
    return {};
}

} // namespace dt
