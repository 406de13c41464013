// Reading and writing JSON text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "core/base/error.hpp"

namespace dt {

// Json is a type of our own, so that json_value.hpp may change how it is freed.
template <class T, class Condition>
struct JsonConversions;
using Json = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t,
                                  std::uint64_t, double, std::allocator, JsonConversions>;

enum class Fractions {
    AsDoubles,
    AsDigits, // kept as written, for digits_of(); a double would round them
};

// Faults, nesting past the limit among them, are thrown as `fault` and start with `context`.
Json parse_json(std::string_view text, Fault fault, std::string_view context,
                Fractions fractions = Fractions::AsDoubles);

// Throws unless the text is a JSON object.
Json parse_options(std::string_view text);

// The digits of a number parsed with Fractions::AsDigits; nothing for any other value.
std::optional<std::string> digits_of(const Json& value);

bool is_json(std::string_view text);
std::string json_string(std::string_view text);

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
