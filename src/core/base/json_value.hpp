// A JSON value in memory. Its members are named as in nlohmann/json, which parses for it.
//
// That library's own value allocates in its destructor, where a failure ends the process. This one
// is freed by recursion, which is safe since nesting is limited.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <type_traits>
#include <variant>
#include <vector>

#include "core/base/json.hpp"

namespace dt {

// Using a value as another kind is a bug, and throws.
// NOLINTBEGIN(misc-no-recursion)
class Json {
public:
    using Array = std::vector<Json>;
    using Object = std::map<std::string, Json, std::less<>>;
    struct Digits { // a fraction as it was written
        std::string text;
    };

    Json();
    Json(bool value);
    Json(double value);
    Json(std::int64_t value);
    Json(std::uint64_t value);
    Json(int value) : Json(std::int64_t{value}) {}
    Json(std::string value);
    Json(std::string_view value) : Json(std::string(value)) {}
    Json(const char* value) : Json(std::string(value)) {}
    explicit Json(Digits value);
    static Json array();
    static Json object();

    // For text that we wrote ourselves. A user's goes to parse_json.
    static Json parse(std::string_view text);

    Json(const Json& other);
    Json(Json&& other) noexcept;
    Json& operator=(Json other) noexcept;
    ~Json();

    [[nodiscard]] bool is_null() const { return holds<std::monostate>(); }
    [[nodiscard]] bool is_boolean() const { return holds<bool>(); }
    [[nodiscard]] bool is_number_unsigned() const { return holds<std::uint64_t>(); }
    [[nodiscard]] bool is_number_integer() const {
        return is_number_unsigned() || holds<std::int64_t>();
    }
    [[nodiscard]] bool is_number() const { return is_number_integer() || holds<double>(); }
    [[nodiscard]] bool is_digits() const { return holds<Box<Digits>>(); }
    [[nodiscard]] bool is_string() const { return holds<Box<std::string>>(); }
    [[nodiscard]] bool is_array() const { return holds<Box<Array>>(); }
    [[nodiscard]] bool is_object() const { return holds<Box<Object>>(); }
    [[nodiscard]] bool is_structured() const { return is_array() || is_object(); }

    // Null has no items, and any other scalar has one.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] bool empty() const { return size() == 0; }

    [[nodiscard]] const std::string& text() const { return boxed<std::string>(); }
    [[nodiscard]] const std::string& digits() const { return boxed<Digits>().text; }

    // Converts to a boolean, a number, a string, or a vector or a map of those.
    template <class T>
    [[nodiscard]] T get() const {
        if constexpr (std::is_same_v<T, Json>) {
            return *this;
        } else if constexpr (std::is_same_v<T, bool>) {
            return std::get<bool>(value_);
        } else if constexpr (std::is_arithmetic_v<T>) {
            return holds<double>()        ? static_cast<T>(std::get<double>(value_))
                   : is_number_unsigned() ? static_cast<T>(std::get<std::uint64_t>(value_))
                                          : static_cast<T>(std::get<std::int64_t>(value_));
        } else if constexpr (std::is_same_v<T, std::string>) {
            return text();
        } else if constexpr (requires { typename T::mapped_type; }) {
            T members;
            for (const auto& [key, member] : items()) {
                members.emplace(key, member.template get<typename T::mapped_type>());
            }
            return members;
        } else {
            T list;
            for (const Json& item : *this) {
                list.push_back(item.get<typename T::value_type>());
            }
            return list;
        }
    }
    template <class T>
    void get_to(T& place) const {
        place = get<T>();
    }

    // These are for an array.
    [[nodiscard]] const Json* begin() const { return boxed<Array>().data(); }
    [[nodiscard]] const Json* end() const { return begin() + size(); }
    [[nodiscard]] const Json& operator[](std::size_t index) const {
        return boxed<Array>().at(index);
    }
    Json& emplace_back() { return boxed<Array>().emplace_back(); }

    // These are for an object, but anything may be asked whether it contains a key.
    [[nodiscard]] const Object& items() const { return boxed<Object>(); }
    [[nodiscard]] bool contains(std::string_view key) const;
    [[nodiscard]] const Json& at(std::string_view key) const;
    [[nodiscard]] const Json& operator[](std::string_view key) const { return at(key); }
    Json& operator[](std::string_view key);
    // It keeps a member that is there already, and then returns false.
    bool emplace(std::string_view key, Json member);
    void erase(std::string_view key);
    void update(const Json& other);

    template <class T>
    [[nodiscard]] T value(std::string_view key, const T& otherwise) const {
        return contains(key) ? at(key).get<T>() : otherwise;
    }
    [[nodiscard]] std::string value(std::string_view key, const char* otherwise) const {
        return value(key, std::string(otherwise));
    }

    // Writes the keys in bytewise order, and no spaces.
    [[nodiscard]] std::string dump() const;

private:
    template <class T>
    using Box = std::unique_ptr<T>;

    template <class T>
    [[nodiscard]] bool holds() const {
        return std::holds_alternative<T>(value_);
    }
    template <class T>
    [[nodiscard]] T& boxed() const {
        return *std::get<Box<T>>(value_);
    }
    void dump_to(std::string& out) const;

    std::variant<std::monostate, bool, std::int64_t, std::uint64_t, double, Box<Digits>,
                 Box<std::string>, Box<Array>, Box<Object>>
        value_;
};
// NOLINTEND(misc-no-recursion)

} // namespace dt
