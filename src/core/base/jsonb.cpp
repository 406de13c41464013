#include "core/base/jsonb.hpp"

#include <array>
#include <charconv>
#include <limits>
#include <string>

#include "core/base/error.hpp"

namespace dt {
namespace {

constexpr std::size_t half_word = sizeof(std::uint16_t);

// Returns the digits' number times 10,000^exponent, correctly rounded.
double value_of_digits(std::string_view digits, int exponent) {
    const std::size_t count = digits.size() / half_word;
    const auto digit = [&](std::size_t i) {
        return jsonb::load<std::uint16_t>(digits.data() + i * half_word);
    };
    // Each is exact, so one multiplication or division by it rounds correctly.
    static constexpr std::array powers{1.0, 1e4, 1e8, 1e12, 1e16, 1e20};
    if (count <= 4 && std::abs(exponent) < std::ssize(powers)) {
        std::int64_t whole = 0;
        for (std::size_t i = 0; i < count; ++i) {
            whole = whole * jsonb::base + digit(i);
        }
        if (whole < std::int64_t{1} << std::numeric_limits<double>::digits) {
            return exponent < 0 ? static_cast<double>(whole) / powers[-exponent]
                                : static_cast<double>(whole) * powers[exponent];
        }
    }
    constexpr std::size_t room_for_exponent = 12;
    std::string text(4 * count + room_for_exponent, 'e');
    char* end = text.data();
    for (std::size_t i = 0; i < count; ++i) {
        for (const int place : {1000, 100, 10, 1}) {
            *end++ = static_cast<char>('0' + digit(i) / place % 10);
        }
    }
    end = std::to_chars(end + 1, text.data() + text.size(), 4 * exponent).ptr;
    double value = 0;
    const bool is_out_of_range =
        std::from_chars(text.data(), end, value).ec == std::errc::result_out_of_range;
    return is_out_of_range && exponent + static_cast<int>(count) > 0
               ? std::numeric_limits<double>::infinity()
               : value;
}

} // namespace

Jsonb::Number Jsonb::any_number() const {
    std::string_view rest = text();
    const auto take = [&](std::size_t bytes) {
        if (rest.size() < bytes) {
            refuse_layout();
        }
        const char* taken = rest.data();
        rest.remove_prefix(bytes);
        return taken;
    };
    take(bytes_ % 2 == 0 ? sizeof(std::uint32_t) : 1); // its length
    const auto head = jsonb::load<std::uint16_t>(take(half_word));
    const bool is_short = (head & jsonb::short_flag) != 0;
    if (is_short && (head & jsonb::long_negative) != 0) { // NaN or an infinity, which JSON lacks
        refuse_layout();
    }
    const bool is_negative = (head & (is_short ? 0x2000 : jsonb::long_negative)) != 0;
    const bool is_whole = (head & (is_short ? 0x1F80 : 0x3FFF)) == 0;
    const int weight =
        is_short ? (head & 0x3F) - (head & 0x40) : jsonb::load<std::int16_t>(take(half_word));
    const double size =
        value_of_digits(rest, weight + 1 - static_cast<int>(rest.size() / half_word));
    return {is_negative ? -size : size, is_whole};
}

// Every 32nd entry has its item's end, so the search backwards is short.
Jsonb::Cursor Jsonb::items_from(std::size_t index) const {
    Cursor cursor = items();
    for (std::size_t i = index; i-- > 0;) {
        const auto entry = jsonb::load<std::uint32_t>(cursor.entry_ + i * sizeof(std::uint32_t));
        cursor.end_ += entry & jsonb::amount_mask;
        if (cursor.end_ > cursor.bytes_) {
            refuse_layout();
        }
        if ((entry & jsonb::end_flag) != 0) {
            break;
        }
    }
    cursor.entry_ += index * sizeof(std::uint32_t);
    return cursor;
}

std::optional<Jsonb> Jsonb::find(std::string_view key) const {
    for (std::size_t low = 0, high = is_object() ? size() : 0; low < high;) {
        const std::size_t middle = (low + high) / 2;
        const std::string_view met = at(middle).text();
        if (met == key) {
            return at(size() + middle);
        }
        if (met.size() != key.size() ? met.size() < key.size() : met < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return std::nullopt;
}

void Jsonb::refuse_layout() {
    throw Error(Fault::DamagedModel, "damaged model: not valid jsonb");
}

} // namespace dt
