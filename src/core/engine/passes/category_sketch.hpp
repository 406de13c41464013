// Finds a column's categories in bounded memory. Once they outgrow it, only their hashes are kept,
// which is enough to tell an identifier from a column that deserves a pass of its own.
#pragma once

#include "core/data/category_reader.hpp"

namespace dt {

class CategorySketch {
public:
    static constexpr std::size_t most_bytes = std::size_t{1} << 20;

    CategorySketch() = default;
    CategorySketch(const Feature& feature, bool is_unbounded)
        : reader_(feature, {}), type_(feature.type), is_unbounded_(is_unbounded) {}

    void append(ColumnBatch batch);
    void merge(const CategorySketch& other);

    // Drops repeated hashes. It must be called before the functions below.
    void settle();

    // It is false if the categories outgrew their memory, but are not known to be too many.
    [[nodiscard]] bool is_conclusive() const { return hashes_.empty(); }
    // Whether the hashes show that the column holds long texts, nearly all of them different.
    [[nodiscard]] bool shows_long_identifiers() const;
    [[nodiscard]] const CategoryReader& reader() const { return reader_; }

    template <class Wire>
    void fields(Wire& wire) {
        wire(reader_, is_unbounded_, hashes_, hashed_rows_, hashed_bytes_);
    }

private:
    void add_hash(std::string_view entry);
    void keep_within_bounds();

    CategoryReader reader_; // It holds no categories once there are hashes.
    Type type_ = Type::Text;
    bool is_unbounded_ = false;
    Buffer<std::uint32_t> hashes_;
    std::uint64_t hashed_rows_ = 0; // those that the reader has not counted
    std::uint64_t hashed_bytes_ = 0;
    std::size_t measured_ = 0; // how many of the categories `bytes_` covers
    std::size_t bytes_ = 0;
};

} // namespace dt
