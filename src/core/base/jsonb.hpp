// Reads a jsonb value where it lies. The layout is PostgreSQL's on disk, which pg_upgrade keeps
// from changing.
//
// A container is a header word with its count, an entry word for each item, and then the items'
// bytes. An object's items are all its keys, shortest first, and then their values.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

namespace dt {

// The words of a container.
namespace jsonb {

constexpr std::uint32_t amount_mask = 0x0FFF'FFFF; // a header's count, or an entry's length
constexpr std::uint32_t object_flag = 0x2000'0000;
constexpr std::uint32_t array_flag = 0x4000'0000;
constexpr std::uint32_t end_flag = 0x8000'0000; // the entry has its item's end, and not its length
constexpr int kind_shift = 28;
enum class Kind : std::uint8_t { String, Number, False, True, Null, Container };

// A number is a length word, a header, and digits in base 10,000. The first digit stands for
// 10,000^weight, and the scale is the count of decimal places that were written.
constexpr int base = 10'000;
constexpr std::uint16_t short_flag = 0x8000; // the header also has the weight
constexpr std::uint16_t long_negative = 0x4000;

template <class Word>
Word load(const char* bytes) {
    Word word;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

} // namespace jsonb

// A view of bytes that must outlive it. It never reads beyond them, whatever they hold.
class Jsonb {
    using Kind = jsonb::Kind;

public:
    Jsonb() = default; // null
    explicit Jsonb(std::string_view container)
        : Jsonb(container.data(), static_cast<std::uint32_t>(container.size()), Kind::Container) {}

    [[nodiscard]] bool is_null() const { return kind_ == Kind::Null; }
    [[nodiscard]] bool is_boolean() const { return kind_ == Kind::False || is_true(); }
    [[nodiscard]] bool is_true() const { return kind_ == Kind::True; }
    [[nodiscard]] bool is_string() const { return kind_ == Kind::String; }
    [[nodiscard]] bool is_number() const { return kind_ == Kind::Number; }
    [[nodiscard]] bool is_array() const { return (header() & jsonb::array_flag) != 0; }
    [[nodiscard]] bool is_object() const { return (header() & jsonb::object_flag) != 0; }

    [[nodiscard]] std::string_view text() const { return {data_, bytes_}; }

    struct Number {
        double value;  // the nearest double, or an infinity
        bool is_whole; // It was written without decimal places.
    };
    [[nodiscard]] [[gnu::always_inline]] Number number() const {
        // Most numbers in a model are counts or positions of at most one digit.
        constexpr std::uint32_t without_digits = 6;
        if (bytes_ == without_digits + 2 && header_is_plain_and_whole()) {
            return {static_cast<double>(jsonb::load<std::int16_t>(data_ + without_digits)), true};
        }
        return bytes_ == without_digits && header_is_plain_and_whole() ? Number{0, true}
                                                                       : any_number();
    }

    // Goes through a container's items in order. The caller counts them.
    class Cursor {
    public:
        [[gnu::always_inline]] Jsonb next() {
            const auto entry = jsonb::load<std::uint32_t>(entry_);
            entry_ += sizeof entry;
            const auto kind = static_cast<Kind>(entry >> jsonb::kind_shift & 7);
            const std::uint32_t padding = kind == Kind::Number || kind == Kind::Container ? 3 : 0;
            const std::uint32_t start = (end_ + padding) & ~padding;
            end_ = ((entry & jsonb::end_flag) != 0 ? 0 : end_) + (entry & jsonb::amount_mask);
            if (start > end_ || end_ > bytes_) {
                refuse_layout();
            }
            return {data_ + start, end_ - start, kind};
        }

    private:
        friend class Jsonb;
        const char* entry_ = nullptr;
        const char* data_ = nullptr;
        std::uint32_t bytes_ = 0;
        std::uint32_t end_ = 0; // of the previous item
    };

    // An array's items, or an object's members.
    [[nodiscard]] std::size_t size() const { return header() & jsonb::amount_mask; }
    [[nodiscard]] Cursor items() const {
        const std::size_t start = sizeof(std::uint32_t) * (1 + size() * (is_object() ? 2 : 1));
        if (start > bytes_) {
            refuse_layout();
        }
        Cursor cursor;
        cursor.entry_ = data_ + sizeof(std::uint32_t);
        cursor.data_ = data_ + start;
        cursor.bytes_ = bytes_ - start;
        return cursor;
    }
    [[nodiscard]] Cursor items_from(std::size_t index) const;
    [[nodiscard]] Jsonb at(std::size_t index) const { return items_from(index).next(); }

    // Returns nothing unless this is an object with that key.
    [[nodiscard]] std::optional<Jsonb> find(std::string_view key) const;

private:
    Jsonb(const char* data, std::uint32_t bytes, Kind kind)
        : data_(data), bytes_(bytes), kind_(kind) {}

    [[nodiscard]] std::uint32_t header() const {
        return kind_ == Kind::Container && bytes_ >= sizeof(std::uint32_t)
                   ? jsonb::load<std::uint32_t>(data_)
                   : 0;
    }

    // A length of one byte would make the number's size odd, so this need not test for it.
    [[nodiscard]] bool header_is_plain_and_whole() const {
        return jsonb::load<std::uint16_t>(data_ + sizeof(std::uint32_t)) == jsonb::short_flag;
    }
    [[nodiscard]] Number any_number() const;
    [[noreturn]] static void refuse_layout();

    const char* data_ = nullptr;
    std::uint32_t bytes_ = 0;
    Kind kind_ = Kind::Null;
};

} // namespace dt
