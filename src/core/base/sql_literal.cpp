#include "core/base/sql_literal.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace dt {
namespace {

bool needs_escape(char letter) {
    return static_cast<unsigned char>(letter) < ' ' || letter == 0x7F || letter == '\\';
}

} // namespace

std::string sql_literal(std::string_view text) {
    std::string literal = std::any_of(text.begin(), text.end(), needs_escape) ? "E'" : "'";
    for (const char letter : text) {
        constexpr std::string_view hex = "0123456789ABCDEF";
        if (letter == '\'' || letter == '\\') {
            literal.append(2, letter);
        } else if (letter == '\n' || letter == '\t') {
            literal += letter == '\n' ? "\\n" : "\\t";
        } else if (needs_escape(letter)) {
            literal += concat("\\x", hex.substr(letter / 16, 1), hex.substr(letter % 16, 1));
        } else {
            literal += letter;
        }
    }
    return literal + "'";
}

} // namespace dt
