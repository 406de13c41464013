// Building messages, and matching the names that users type.
#pragma once

#include <concepts>
#include <span>
#include <string>
#include <string_view>

namespace dt {

// The shortest digits that read back as the same number, in PostgreSQL's notation.
std::string number_text(double number);
std::string number_text(float number);

// Rounds to so many significant decimal digits.
double to_digits(double number, int digits);

template <class... Parts>
std::string concat(const Parts&... parts) {
    std::string text;
    const auto append = [&text]<class Part>(const Part& part) {
        if constexpr (std::floating_point<Part>) {
            text += number_text(part);
        } else if constexpr (std::integral<Part>) {
            text += std::to_string(part);
        } else {
            text += part;
        }
    };
    (append(parts), ...);
    return text;
}

// At most `bytes` bytes of UTF-8, cut between characters.
std::string_view clipped(std::string_view text, std::size_t bytes);

// A user's text in double quotes, short enough for a message.
std::string in_quotes(std::string_view text);

// The first few of `names`, each in quotes, with a count of the rest.
std::string quoted_list(std::span<const std::string> names);

std::string joined(std::span<const std::string> parts, std::string_view separator);
std::string_view trimmed(std::string_view text);
std::string lower_ascii(std::string_view text);

std::size_t edit_distance(std::string_view from, std::string_view to);

// A hint that offers the candidate spelled most like `wanted`; empty without candidates.
std::string suggest(std::string_view wanted, std::span<const std::string> candidates);

} // namespace dt
