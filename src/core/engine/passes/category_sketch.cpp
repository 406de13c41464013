#include "core/engine/passes/category_sketch.hpp"

#include <algorithm>

#include "core/base/limits.hpp"

namespace dt {

void CategorySketch::append(ColumnBatch batch) {
    constexpr std::size_t rows_at_once = 256;
    while (batch.rows > 0 && hashes_.empty()) {
        ColumnBatch some = batch;
        some.rows = std::min(batch.rows, rows_at_once);
        reader_.append(some);
        reader_.forget_rows();
        keep_within_bounds();
        batch = {batch.rows - some.rows, batch.bits + some.rows, batch.nulls + some.rows,
                 batch.texts};
    }
    for (std::size_t row = 0; row < batch.rows && !reader_.has_too_many(); ++row) {
        if (const auto key = key_from_bits(type_, batch.bits[row]); key && !batch.nulls[row]) {
            ++hashed_rows_;
            add_hash(is_textual(type_) ? batch.text(row) : key_entry(*key));
        }
    }
}

void CategorySketch::merge(const CategorySketch& other) {
    is_unbounded_ = is_unbounded_ || other.is_unbounded_;
    reader_.merge(other.reader_);
    hashed_rows_ += other.hashed_rows_;
    hashed_bytes_ += other.hashed_bytes_;
    hashes_.insert(hashes_.end(), other.hashes_.begin(), other.hashes_.end());
    keep_within_bounds();
    settle();
}

bool CategorySketch::shows_long_identifiers() const {
    const std::uint64_t rows = reader_.known_rows() + hashed_rows_;
    return are_nearly_unique(hashes_.size(), rows) && hashed_bytes_ > long_text_bytes * rows;
}

void CategorySketch::keep_within_bounds() {
    constexpr std::size_t bytes_per_entry = 128; // beside its text, and with room to grow
    const Dictionary& categories = reader_.categories();
    for (; measured_ < categories.size(); ++measured_) {
        bytes_ += 2 * categories[measured_].size() + bytes_per_entry;
    }
    if (!hashes_.empty() || (bytes_ > most_bytes && !is_unbounded_)) {
        const Dictionary taken = reader_.take_categories();
        for (std::size_t id = 0; id < taken.size(); ++id) {
            add_hash(taken[id]);
        }
        measured_ = 0;
    }
}

void CategorySketch::add_hash(std::string_view entry) {
    hashed_bytes_ += entry.size();
    hashes_.push_back(static_cast<std::uint32_t>(hash_of(entry)));
    if (hashes_.size() >= 2 * limits::categories) {
        settle();
    }
}

// Hashes that collide count too few categories, never too many.
void CategorySketch::settle() {
    std::ranges::sort(hashes_);
    hashes_.erase(std::unique(hashes_.begin(), hashes_.end()), hashes_.end());
    if (hashes_.size() > limits::categories || reader_.has_too_many()) {
        reader_.give_up();
        free_storage(hashes_);
    }
}

} // namespace dt
