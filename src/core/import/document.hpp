// Another tool's JSON or UBJSON, whose parts refuse to be read as what they are not.
#pragma once

#include <charconv>
#include <string>
#include <string_view>

#include "core/base/json_value.hpp"
#include "core/base/memory.hpp"
#include "core/foreign/refusals.hpp"

namespace dt {

// It refers to its document, and to the key by which it or its array was found.
class Part {
public:
    Part(const Json& json, std::string_view key) : json_(&json), key_(key) {}

    [[nodiscard]] const Json& json() const { return *json_; }
    [[nodiscard]] bool has(std::string_view key) const { return json_->contains(key); }
    [[nodiscard]] Part operator[](std::string_view key) const;
    [[nodiscard]] Part at(std::size_t index) const;
    [[nodiscard]] std::size_t size() const;

    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] double number() const; // It also takes a string, as XGBoost writes parameters.
    [[nodiscard]] std::uint32_t index() const;
    [[nodiscard]] bool flag() const;

private:
    const Json* json_;
    std::string_view key_;
};

class Document {
public:
    Document(std::string_view bytes, JsonEncoding encoding);

    [[nodiscard]] Part root() const { return {root_, "the document"}; }

private:
    memory::Account account_;
    Json root_;
};

// The text is the value of the key.
template <class Number>
Number parse_number(std::string_view text, std::string_view key) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) {
        refuse_damaged(in_quotes(key), " has ", in_quotes(text), " for a number");
    }
    return number;
}

// Removes from the text all up to the first separator, and returns what was before that.
std::string_view take_until(std::string_view& text, std::string_view separator);

template <class Number>
Buffer<Number> parse_numbers(std::string_view text, std::string_view separator,
                             std::string_view key) {
    Buffer<Number> numbers;
    while (!text.empty()) {
        numbers.push_back(parse_number<Number>(trimmed(take_until(text, separator)), key));
    }
    return numbers;
}

} // namespace dt
