// Reads a column through a dictionary: a categorical one, or text that is to be ordered.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/data/batch.hpp"
#include "core/data/coded_column.hpp"
#include "core/data/dictionary.hpp"

namespace dt {

// Returns Numeric, Date or Timestamp if every one of the texts reads as that.
std::optional<Type> type_spelled_by(const Dictionary& texts);

// Of texts that nearly all read as numbers or dates, this finds the bytewise first that does not.
struct StrayText {
    std::string_view text;
    Type others;
};
std::optional<StrayText> stray_text_in(const Dictionary& texts);

// Texts that average more than this are no numbers or dates, and take more than their hashes do.
constexpr std::size_t long_text_bytes = 64;

constexpr bool are_nearly_unique(std::uint64_t categories, std::uint64_t known_rows) {
    constexpr std::uint64_t fewest_rows = 20;
    return known_rows >= fewest_rows && categories * 10 >= known_rows * 9;
}

class CategoryReader {
public:
    CategoryReader() = default;
    CategoryReader(Feature feature, std::vector<std::string> enum_labels)
        : feature_(std::move(feature)), enum_labels_(std::move(enum_labels)) {}

    // Forgets the column once it passes the limit on categories.
    void append(const ColumnBatch& batch);
    CodedColumn finish();

    // If long texts are about to fill the memory, only their hashes are kept from then on. Those
    // still show whether the column is an identifier, but it cannot be finished.
    void hash_texts_if_crowded();
    [[nodiscard]] bool has_lost_texts() const { return has_lost_texts_; }
    [[nodiscard]] bool has_long_texts() const;

    [[nodiscard]] std::uint64_t known_rows() const { return known_rows_; }
    [[nodiscard]] bool has_too_many() const { return too_many_; }
    [[nodiscard]] bool is_nearly_unique() const;
    [[nodiscard]] const Dictionary& categories() const { return categories_; }

    // These serve a column that is read in parts, of which only the categories are wanted.
    void forget_rows() { free_storage(ids_); }
    void merge(const CategoryReader& other);
    Dictionary take_categories() { return std::exchange(categories_, {}); }
    void mark_as_identifier() { has_lost_texts_ = is_identifier_ = true; }
    void give_up(); // marks the column as having too many categories

    template <class Wire>
    void fields(Wire& wire) {
        wire(categories_, known_rows_, too_many_);
    }

private:
    [[nodiscard]] std::size_t text_bytes() const;
    void append_hashes(const ColumnBatch& batch);
    void code_as(Type type, CodedColumn& column) const;

    Feature feature_;
    std::vector<std::string> enum_labels_;
    Dictionary categories_;
    Segments<std::uint16_t> ids_; // from 1, leaving 0 for the unknown
    std::uint64_t known_rows_ = 0;
    bool too_many_ = false;
    bool has_lost_texts_ = false;
    bool is_identifier_ = false;
};

} // namespace dt
