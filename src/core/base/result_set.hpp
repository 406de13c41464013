// Results as rows of text, which the host converts to the declared column types.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/base/text.hpp"

namespace dt {

// Throws Fault::LimitExceeded if a result of this size could not be returned.
void check_result_size(std::size_t bytes);

class ResultSet {
public:
    // Each cell is text, a number, a bool, an optional of one of these, or std::nullopt.
    template <class... Cells>
    void add_row(const Cells&... cells) {
        columns_ = sizeof...(cells);
        (add(cells), ...);
        check_result_size(text_.size());
    }

    [[nodiscard]] std::size_t rows() const { return starts_.size() / columns_; }
    [[nodiscard]] std::size_t columns() const { return columns_; }

    // Returns null for an SQL NULL.
    [[nodiscard]] const char* cell(std::size_t row, std::size_t column) const {
        const std::size_t start = starts_[row * columns_ + column];
        return start == std::string::npos ? nullptr : text_.c_str() + start;
    }

private:
    void add(std::nullopt_t /*null*/) { starts_.push_back(std::string::npos); }
    template <class Cell>
    void add(const std::optional<Cell>& cell) {
        cell ? add(*cell) : add(std::nullopt);
    }
    template <class Cell>
    void add(const Cell& cell) {
        starts_.push_back(text_.size());
        if constexpr (std::is_same_v<Cell, std::string>) { // it may be a whole model
            text_.reserve(std::max(text_.capacity(), text_.size() + cell.size() + 256));
            text_.append(cell);
        } else {
            text_.append(concat(cell));
        }
        text_.push_back('\0');
    }

    std::size_t columns_ = 1;
    std::string text_;
    std::vector<std::size_t> starts_;
};

template <class Cell>
std::optional<Cell> only_if(bool present, Cell cell) {
    return present ? std::optional<Cell>(std::move(cell)) : std::nullopt;
}

// Something that the user should know, with what to do about it.
struct Notice {
    std::string message;
    std::string hint;
};

} // namespace dt
