#include "core/base/jsonb_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <vector>

#include "core/base/interrupts.hpp"
#include "core/base/json_value.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace dt {
namespace {

// NOLINTBEGIN(misc-no-recursion): nesting is limited
class JsonbWriter {
public:
    std::string write(const Json& root) {
        root.is_structured() ? static_cast<void>(add(root)) : add_container({}, {&root}, false);
        return std::move(bytes_);
    }

private:
    using Kind = jsonb::Kind;

    template <class Word>
    void add_word(Word word) {
        bytes_.append(reinterpret_cast<const char*>(&word), sizeof word);
    }
    void align() { bytes_.resize((bytes_.size() + 3) / 4 * 4); }

    Kind add(const Json& value) {
        check_interrupts();
        if (value.is_string()) {
            bytes_ += value.text();
            return Kind::String;
        }
        if (value.is_number()) {
            add_number(value.get<double>(), value.is_number_integer());
            return Kind::Number;
        }
        if (!value.is_structured()) {
            return value.is_null() ? Kind::Null : value.get<bool>() ? Kind::True : Kind::False;
        }
        std::vector<std::string_view> keys;
        std::vector<const Json*> items;
        if (value.is_object()) {
            for (const auto& member : value.items()) {
                keys.emplace_back(member.first);
            }
            std::ranges::sort(keys, {}, [](auto key) { return std::pair(key.size(), key); });
            for (const std::string_view key : keys) {
                items.push_back(&value.at(key));
            }
        } else {
            for (const Json& item : value) {
                items.push_back(&item);
            }
        }
        add_container(keys, items, value.is_object());
        return Kind::Container;
    }

    void add_container(const std::vector<std::string_view>& keys,
                       const std::vector<const Json*>& items, bool is_object) {
        constexpr std::size_t stride = 32;
        align();
        add_word<std::uint32_t>(items.size() |
                                (is_object ? jsonb::object_flag : jsonb::array_flag));
        const std::size_t entries = bytes_.size();
        const std::size_t count = keys.size() + items.size();
        bytes_.resize(entries + count * sizeof(std::uint32_t));
        for (std::size_t i = 0, data = bytes_.size(); i < count; ++i) {
            const std::size_t start = bytes_.size();
            Kind kind = Kind::String;
            if (i < keys.size()) {
                bytes_ += keys[i];
            } else {
                kind = add(*items[i - keys.size()]);
            }
            if (bytes_.size() > jsonb::amount_mask) {
                throw Error(Fault::LimitExceeded, "the model is larger than a jsonb value can be");
            }
            const std::uint32_t entry = static_cast<std::uint32_t>(kind) << jsonb::kind_shift |
                                        (i % stride == 0 ? jsonb::end_flag | (bytes_.size() - data)
                                                         : bytes_.size() - start);
            std::memcpy(&bytes_[entries + i * sizeof entry], &entry, sizeof entry);
        }
    }

    // Writes the long form. The reader needs neither the length, nor more of the scale than
    // whether it is 0.
    void add_number(double number, bool is_whole) {
        std::array<char, 32> text{};
        char* end = std::to_chars(text.data(), text.data() + text.size(), std::abs(number),
                                  std::chars_format::scientific)
                        .ptr;
        char* mark = std::find(text.data(), end, 'e');
        int exponent = 0;
        std::from_chars(mark + (mark[1] == '+' ? 2 : 1), end, exponent);
        const int place = (exponent % 4 + 4) % 4; // of the first decimal digit within its group
        std::string decimals(3 - place, '0');
        std::remove_copy(text.data(), mark, std::back_inserter(decimals), '.');
        decimals.resize((decimals.size() + 3) / 4 * 4, '0');

        align();
        add_word<std::uint32_t>(0);
        add_word<std::uint16_t>((std::signbit(number) ? jsonb::long_negative : 0) |
                                (is_whole ? 0 : 1));
        add_word<std::int16_t>((exponent - place) / 4);
        for (std::size_t i = 0; i < decimals.size(); i += 4) {
            std::uint16_t digit = 0;
            std::from_chars(&decimals[i], &decimals[i] + 4, digit);
            add_word(digit);
        }
    }

    std::string bytes_;
};

// Returns false at a fault, which parse_json then meets in the text and names.
bool append_text(Jsonb value, std::size_t depth, std::string& text) {
    check_interrupts();
    if (value.is_string()) {
        text += json_string(value.text());
    } else if (value.is_number()) {
        const auto [number, is_whole] = value.number();
        std::array<char, 320> digits{};
        char* end =
            std::to_chars(digits.data(), digits.data() + digits.size(), number,
                          is_whole ? std::chars_format::fixed : std::chars_format::scientific)
                .ptr;
        text += std::isinf(number) ? "1e999" : std::string_view(digits.data(), end);
    } else if (value.is_array() || value.is_object()) {
        text += value.is_array() ? '[' : '{';
        for (std::size_t i = 0; i < value.size() && depth < limits::json_nesting; ++i) {
            text += i > 0 ? "," : "";
            text += value.is_array() ? "" : json_string(value.at(i).text()) + ":";
            if (!append_text(value.at(value.is_array() ? i : value.size() + i), depth + 1, text)) {
                return false;
            }
        }
        text += value.is_array() ? ']' : '}';
        return depth < limits::json_nesting;
    } else {
        text += value.is_null() ? "null" : value.is_true() ? "true" : "false";
    }
    return true;
}
// NOLINTEND(misc-no-recursion)

} // namespace

std::string jsonb_of_text(std::string_view text, Fault fault, std::string_view context) {
    return JsonbWriter().write(parse_json(text, fault, context));
}

// Parsing the text puts its keys in order, and spells its numbers in one way.
std::string text_of_jsonb(Jsonb value, Fault fault, std::string_view context) {
    std::string text;
    append_text(value, 0, text);
    return parse_json(text, fault, context).dump();
}

} // namespace dt
