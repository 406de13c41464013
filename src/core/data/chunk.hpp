// A part of a table that is too large to hold: a Dataset that is filled again and again.
#pragma once

#include <span>

#include "core/data/dataset.hpp"

namespace dt {

class Chunk {
public:
    // It starts empty. Its schema is the whole table's, except for the number of rows.
    Chunk(const Schema& schema, bool has_weights, std::size_t capacity);

    [[nodiscard]] const Dataset& data() const { return data_; }
    [[nodiscard]] std::size_t rows() const { return data_.schema.rows; }
    [[nodiscard]] bool has_weights() const { return has_weights_; }
    [[nodiscard]] std::size_t room() const { return capacity_ - rows(); }

    // New rows are unset.
    void resize(std::size_t rows);

    void set_code(std::size_t feature, std::size_t row, Code code) {
        CodeColumn& column = data_.columns[feature];
        if (column.narrow != nullptr) {
            narrow_[feature][row * column.stride] = static_cast<std::uint8_t>(code);
        } else {
            column.wide[row] = code;
        }
    }
    void set_label(std::size_t row, Label label) { data_.labels[row] = label; }
    void set_number(std::size_t row, double number) { data_.numbers[row] = number; }
    void set_weight(std::size_t row, Amount weight) { data_.weights[row] = weight; }

    // The rows' data can be copied as raw arrays, with `width` bytes for each row.
    struct Array {
        char* start;
        std::size_t width;
    };
    [[nodiscard]] std::span<const Array> arrays() const { return arrays_; }
    [[nodiscard]] std::size_t row_bytes() const { return row_bytes_; }

private:
    template <class T>
    void allocate(Buffer<T>& buffer, std::size_t per_row);

    Dataset data_;
    bool has_weights_;
    std::size_t capacity_;
    std::vector<std::uint8_t*> narrow_; // for each feature
    std::vector<Array> arrays_;
    std::size_t row_bytes_ = 0;
};

} // namespace dt
