// A place in a model's jsonb that knows its own path, so that every fault can be named.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/jsonb.hpp"

namespace dt {

// A part refers to the one that it was taken from, which must outlive it.
class ModelPart {
public:
    explicit ModelPart(Jsonb root) : value_(root) {}

    // The member or the item of `outer` that has this value.
    ModelPart(Jsonb value, const ModelPart& outer, std::string_view key)
        : value_(value), outer_(&outer), key_(key) {}
    ModelPart(Jsonb value, const ModelPart& outer, std::size_t index)
        : value_(value), outer_(&outer), index_(index) {}

    [[nodiscard]] ModelPart operator[](std::string_view key) const&;
    [[nodiscard]] ModelPart at(std::size_t index) const&;

    // Goes through an array faster than at() does, and without checking for interrupts.
    class Items {
    public:
        // Refuses anything but an array of that length.
        Items(const ModelPart& array, std::size_t count)
            : array_(&array), cursor_((array.require_size(count, count), array.value_.items())) {}
        [[gnu::always_inline]] ModelPart next() { return {cursor_.next(), *array_, index_++}; }

    private:
        const ModelPart* array_;
        Jsonb::Cursor cursor_;
        std::size_t index_ = 0;
    };

    [[nodiscard]] Jsonb value() const { return value_; }
    [[nodiscard]] std::string json() const;
    [[nodiscard]] bool has(std::string_view key) const { return value_.find(key).has_value(); }
    [[nodiscard]] bool is_null() const { return value_.is_null(); }
    [[nodiscard]] bool is_array() const { return value_.is_array(); }

    // Each of these refuses a part of another kind.
    [[nodiscard]] std::size_t size(std::size_t fewest, std::size_t most) const {
        require_size(fewest, most);
        return value_.size();
    }
    [[nodiscard]] std::size_t member_count() const;
    [[nodiscard]] std::string_view text() const {
        if (!value_.is_string()) {
            refuse("is not a string");
        }
        return value_.text();
    }
    [[nodiscard]] std::vector<std::string> distinct_texts(std::size_t fewest,
                                                          std::size_t most) const;
    [[nodiscard]] std::string_view one_of(std::initializer_list<std::string_view> words) const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] [[gnu::always_inline]] double number(double least, double most) const {
        if (value_.is_number()) {
            if (const double read = value_.number().value; read >= least && read <= most) {
                return read;
            }
        }
        refuse_number(least, most);
    }
    [[nodiscard]] [[gnu::always_inline]] std::uint32_t index(std::size_t count) const {
        if (value_.is_number()) {
            const auto [read, is_whole] = value_.number();
            if (is_whole && read >= 0 && read < static_cast<std::uint32_t>(count)) {
                return static_cast<std::uint32_t>(read);
            }
        }
        refuse_index(count);
    }

    [[noreturn]] void refuse(std::string_view problem) const;
    [[noreturn]] void refuse_size(std::size_t size, std::size_t fewest, std::size_t most) const;

private:
    void require_size(std::size_t fewest, std::size_t most) const {
        if (!is_array() || value_.size() < fewest || value_.size() > most) {
            refuse_size(value_.size(), fewest, most);
        }
    }
    [[noreturn]] void refuse_number(double least, double most) const;
    [[noreturn]] void refuse_index(std::size_t count) const;
    [[nodiscard]] std::string path() const;

    Jsonb value_;
    const ModelPart* outer_ = nullptr;
    std::string_view key_; // empty in an array
    std::size_t index_ = 0;
};

} // namespace dt
