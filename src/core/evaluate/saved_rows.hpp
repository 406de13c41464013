// A source's usable rows as they were read, for work that goes over them many times.
#pragma once

#include <functional>

#include "core/base/workers.hpp"
#include "core/data/row_filter.hpp"
#include "core/data/target_reader.hpp"
#include "core/evaluate/number_scores.hpp"
#include "core/predict/input.hpp"

namespace dt {

class SavedRows {
public:
    explicit SavedRows(Roles roles);

    // An imported model's columns have no one type, so the random order then follows from the
    // values as it reads them. It must outlive this.
    SavedRows(Roles roles, const Model& model);

    [[nodiscard]] const Roles& roles() const { return roles_; }
    [[nodiscard]] std::size_t size() const { return filter_.rows_used(); }

    void append(std::span<ColumnBatch> batch);

    // Call it before any of what follows.
    void finish(std::vector<Notice>& notices);

    // The target alone: its classes, and the rows' labels or numbers.
    [[nodiscard]] const Dataset& outcomes() const { return outcomes_; }

    // The target, with the group and the time as its only features. Each of their values has a
    // code.
    [[nodiscard]] Dataset blocks(Workers& workers) const;

    // Returns the row numbers in random order. The order of the rows' values follows from the seed,
    // whatever order the source gave them in.
    [[nodiscard]] Buffer<Row> shuffled(std::uint64_t seed, const Workers& workers) const;

    [[nodiscard]] Value value(std::size_t column, Row row) const;
    [[nodiscard]] double weight(Row row) const;
    [[nodiscard]] ActualNumber actual_number(Row row) const;

    // Hands these rows over in batches, each with its rows' numbers.
    using Visit = std::function<void(std::span<ColumnBatch>, std::span<const Row>)>;
    void replay(std::span<const Row> rows, const Visit& visit) const;

private:
    static constexpr std::uint8_t null_flag = 2;
    struct Column {
        Type type;
        Segments<std::int64_t> bits = {};  // They are as in a batch, with offsets into `texts`.
        Segments<std::uint8_t> flags = {}; // A set has very many booleans, so these hold them too.
        Dictionary texts = {};
        std::optional<InputConverter> converter = {}; // for an imported feature

        [[nodiscard]] bool is_null(Row row) const { return flags[row] == null_flag; }
        [[nodiscard]] std::int64_t bits_at(Row row) const {
            return type == Type::Boolean ? flags[row] & 1 : bits[row];
        }
        [[nodiscard]] const char* text_bytes() const {
            return texts.size() > 0 ? texts[0].data() : nullptr;
        }
    };
    [[nodiscard]] double factor(std::optional<std::size_t> place, Row row) const;
    static std::int64_t keep_text(Column& column, std::string_view text);

    Roles roles_;
    RowFilter filter_;
    std::optional<TargetReader> target_;
    std::vector<Column> columns_;
    Segments<std::uint64_t> hashes_;
    Dataset outcomes_;
};

} // namespace dt
