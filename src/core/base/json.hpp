// Reading and writing JSON text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/error.hpp"
#include "core/base/memory.hpp"

namespace dt {

class Json; // in json_value.hpp

enum class Fractions {
    AsDoubles,
    AsDigits, // kept as written, for digits_of(); a double would round them
};

// Faults, nesting past the limit among them, are thrown as `fault` and start with `context`.
Json parse_json(std::string_view text, Fault fault, std::string_view context,
                Fractions fractions = Fractions::AsDoubles);

enum class JsonEncoding { Text, Ubjson };

// This is for another tool's file, which may be huge and deeply nested.
Json parse_document(std::string_view bytes, JsonEncoding encoding, std::string_view context,
                    memory::Account& account);

// Throws unless the text is a JSON object.
Json parse_options(std::string_view text);

// The digits of a number parsed with Fractions::AsDigits; nothing for any other value.
std::optional<std::string> digits_of(const Json& value);

bool is_json(std::string_view text);
std::string json_string(std::string_view text);
std::string ascii_json_string(std::string_view text);

// The number always gets a point or an exponent, so that it reads back as a fraction.
std::string json_fraction(double number);

// "[a,b,c]" from the JSON text that `write` gives for each item.
template <class Items, class Write>
std::string json_array(const Items& items, Write write) {
    std::string text = "[";
    for (const auto& item : items) {
        text.append(text.size() > 1 ? "," : "").append(write(item));
    }
    return text += "]";
}

// Builds an object's text from its members' JSON text.
class JsonObject {
public:
    JsonObject& add(std::string_view key, std::string_view value) {
        text_.append(text_.empty() ? "" : ",").append(json_string(key)).append(":").append(value);
        return *this;
    }
    [[nodiscard]] std::string text() const { return "{" + text_ + "}"; }

private:
    std::string text_;
};

} // namespace dt
