#include "core/render/picture/lettering.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "core/base/text.hpp"

namespace dt::picture {
namespace {

constexpr char32_t replacement = 0xFFFD;

char32_t take_any_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const int ones = std::countl_one(lead);
    const std::size_t length = std::clamp<std::size_t>(ones, 1, text.size());
    char32_t character = lead & (0x7F >> ones);
    for (const char next : text.substr(1, length - 1)) {
        character = character << 6 | (next & 0x3F);
    }
    text.remove_prefix(length);
    const bool is_control =
        (character < ' ' && character != '\n') || (character >= 0x7F && character < 0xA0);
    const bool is_unassignable = character == 0xFFFE || character == 0xFFFF || character > 0x10FFFF;
    return is_control || is_unassignable ? replacement : character;
}

// Removes the first character from `text`.
inline char32_t take_character(std::string_view& text) {
    const char first = text.front();
    if (first < ' ' || first > '~') {
        return take_any_character(text);
    }
    text.remove_prefix(1);
    return first;
}

// Widths are in hundredths of the font's size.
constexpr std::array<std::uint8_t, 128> ascii_widths = [] {
    std::array<std::uint8_t, 128> widths{};
    widths.fill(64);
    const auto set = [&](std::string_view letters, std::uint8_t width) {
        for (const char letter : letters) {
            widths.at(letter) = width;
        }
    };
    set("ijlI'", 30);
    set(" ,.:;/\\|", 34);
    set("frt!()[]-", 42);
    set("cszJL?_*`\"", 56);
    set("ABCKRVXZ", 71);
    set("DGHNOQU&", 79);
    set("wM#+<=>^~", 86);
    set("mW%@", 100);
    return widths;
}();

int width_of(char32_t character) {
    constexpr std::u32string_view broad_letters = U"ÆæŒœЖжМФфШшЩщЫЮюЉљЊњ";
    if (character < ascii_widths.size()) {
        return ascii_widths.at(character);
    }
    if (character < 0x530) { // Latin, Greek and Cyrillic
        return broad_letters.find(character) == std::u32string_view::npos ? 76 : 110;
    }
    const bool may_be_emoji = character >= 0x1F000 || (character >= 0x2300 && character < 0x2C00);
    return may_be_emoji ? 130 : 104;
}

std::size_t columns_of(char32_t character) {
    const bool is_wide = character >= 0x2E80 || (character >= 0x1100 && character < 0x1200);
    return is_wide ? 2 : 1;
}

} // namespace

std::u32string code_points(std::string_view text) {
    std::u32string characters;
    while (!text.empty()) {
        characters += take_character(text);
    }
    return characters;
}

int text_width(std::string_view text, Font font) {
    int hundredths = 0;
    while (!text.empty()) {
        const int width = width_of(take_character(text));
        hundredths += font.bold ? width + 8 : width;
    }
    return (hundredths * font.size + 99) / 100;
}

int widest(const Lines& lines, Font font) {
    int width = 0;
    for (const std::string& line : lines) {
        width = std::max(width, text_width(line, font));
    }
    return width;
}

std::size_t columns_of(std::string_view text) {
    std::size_t columns = 0;
    while (!text.empty()) {
        columns += columns_of(take_character(text));
    }
    return columns;
}

std::string shortened(std::string_view text, std::size_t columns) {
    if (text.size() <= columns) {
        return std::string(text);
    }
    std::size_t used = 0;
    std::size_t kept_bytes = 0;
    for (std::string_view rest = text; !rest.empty();) {
        used += columns_of(take_character(rest));
        if (used > columns) {
            return concat(trimmed(text.substr(0, kept_bytes)), "…");
        }
        if (used < columns) {
            kept_bytes = text.size() - rest.size();
        }
    }
    return std::string(text);
}

Lines wrapped(const Lines& words, std::size_t columns) {
    Lines lines;
    for (const std::string& word : words) {
        if (lines.empty() || columns_of(lines.back()) + 1 + columns_of(word) > columns) {
            lines.push_back(word);
        } else {
            lines.back().append(" ").append(word);
        }
    }
    return lines;
}

std::string xml_text(std::string_view text, std::string_view also) {
    std::string escaped;
    escaped.reserve(text.size());
    while (!text.empty()) {
        const char32_t character = take_character(text);
        const auto letter = static_cast<char>(character);
        if (character < ' ' || character > '~' || also.find(letter) != std::string_view::npos) {
            escaped += concat("&#", std::uint32_t{character}, ";");
            continue;
        }
        switch (letter) {
        case '&':
            escaped += "&amp;";
            break;
        case '<':
            escaped += "&lt;";
            break;
        case '>':
            escaped += "&gt;";
            break;
        case '"':
            escaped += "&quot;";
            break;
        default:
            escaped += letter;
        }
    }
    return escaped;
}

} // namespace dt::picture
