#include "core/base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

namespace dt {
namespace {

constexpr std::size_t longest_quote = 100;
constexpr std::size_t most_listed = 20;

template <class Float>
std::string shortest(Float number, double plain_below) {
    if (std::isnan(number)) {
        return "NaN";
    }
    if (std::isinf(number)) {
        return number < 0 ? "-Infinity" : "Infinity";
    }
    const Float size = std::abs(number);
    const bool plain = size == 0 || (size >= static_cast<Float>(1e-4) && size < plain_below);
    std::array<char, 40> digits{};
    const auto written =
        std::to_chars(digits.data(), digits.data() + digits.size(), number,
                      plain ? std::chars_format::fixed : std::chars_format::scientific);
    return {digits.data(), written.ptr};
}

} // namespace

std::string number_text(double number) {
    return shortest(number, 1e15);
}
std::string number_text(float number) {
    return shortest(number, 1e6);
}

double to_digits(double number, int digits) {
    // These powers are exact, so dividing a whole number by one rounds as reading its text does.
    static constexpr std::array powers{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    constexpr int most_quick_digits = 10;
    for (std::size_t i = 0; digits <= most_quick_digits && i < powers.size(); ++i) {
        const double scaled = std::abs(number) * powers[i];
        if (scaled >= powers[digits - 1]) {
            const double whole = std::floor(scaled + 0.5);
            if (scaled < powers[digits] && std::abs(scaled - whole) < 0.4999) {
                return std::copysign(whole / powers[i], number);
            }
            break;
        }
    }
    std::array<char, 32> text{};
    const auto written = std::to_chars(text.data(), text.data() + text.size(), number,
                                       std::chars_format::scientific, digits - 1);
    std::from_chars(text.data(), written.ptr, number);
    return number;
}

std::string_view clipped(std::string_view text, std::size_t bytes) {
    if (text.size() <= bytes) {
        return text;
    }
    while (bytes > 0 && (static_cast<unsigned char>(text[bytes]) & 0xC0) == 0x80) {
        --bytes;
    }
    return text.substr(0, bytes);
}

std::string in_quotes(std::string_view text) {
    return concat("\"", clipped(text, longest_quote), text.size() > longest_quote ? "...\"" : "\"");
}

std::string quoted_list(std::span<const std::string> names) {
    std::vector<std::string> shown;
    for (const std::string& name : names.first(std::min(names.size(), most_listed))) {
        shown.push_back(in_quotes(name));
    }
    const std::size_t hidden = names.size() - shown.size();
    return joined(shown, ", ") + (hidden > 0 ? concat(" and ", hidden, " more") : "");
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
    std::string text;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        text.append(i > 0 ? separator : "").append(parts[i]);
    }
    return text;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    const std::size_t first = text.find_first_not_of(spaces);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::string lower_ascii(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

// Swapping two neighbours counts as one edit.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> older(to.size() + 1);
    std::vector<std::size_t> old(older.size());
    std::vector<std::size_t> row(older.size());
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= from.size(); ++i) {
        older.swap(old);
        old.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            row[j] = std::min(
                {old[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1), old[j] + 1, row[j - 1] + 1});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

std::string suggest(std::string_view wanted, std::span<const std::string> candidates) {
    const auto comparable = [](std::string_view name) {
        return lower_ascii(clipped(name, longest_quote));
    };
    const std::string typed = comparable(wanted);
    std::string hint;
    std::size_t least = std::string::npos;
    for (const std::string& candidate : candidates) {
        const std::size_t distance = edit_distance(typed, comparable(candidate));
        // A slip or two is close, unless it leaves nothing of a short name.
        const std::size_t longer = std::max(typed.size(), comparable(candidate).size());
        const bool is_close = distance <= std::max<std::size_t>(1, longer / 3) && distance < longer;
        if (is_close && distance < least) {
            least = distance;
            hint = concat("Perhaps you meant ", in_quotes(candidate), ".");
        }
    }
    return hint;
}

} // namespace dt
