#include "core/base/json_value.hpp"

#include <stdexcept>
#include <utility>

namespace dt {

Json::Json() = default;
Json::Json(bool value) : value_(value) {}
Json::Json(double value) : value_(value) {}
Json::Json(std::int64_t value) : value_(value) {}
Json::Json(std::uint64_t value) : value_(value) {}
Json::Json(std::string value) : value_(std::make_unique<std::string>(std::move(value))) {}
Json::Json(Digits value) : value_(std::make_unique<Digits>(std::move(value))) {}
Json::~Json() = default;

Json Json::array() {
    Json made;
    made.value_ = std::make_unique<Array>();
    return made;
}

Json Json::object() {
    Json made;
    made.value_ = std::make_unique<Object>();
    return made;
}

Json Json::parse(std::string_view text) {
    return parse_json(text, Fault::InvalidArgument, "invalid JSON");
}

Json::Json(const Json& other) {
    std::visit(
        [this]<class Held>(const Held& held) {
            if constexpr (std::is_trivially_copyable_v<Held>) {
                value_ = held;
            } else {
                value_ = std::make_unique<typename Held::element_type>(*held);
            }
        },
        other.value_);
}

Json::Json(Json&& other) noexcept : value_(std::move(other.value_)) {
    other.value_ = decltype(value_)();
}

Json& Json::operator=(Json other) noexcept {
    value_ = std::move(other.value_);
    return *this;
}

std::size_t Json::size() const {
    return is_array() ? boxed<Array>().size() : is_object() ? items().size() : is_null() ? 0 : 1;
}

bool Json::contains(std::string_view key) const {
    return is_object() && items().contains(key);
}

const Json& Json::at(std::string_view key) const {
    const auto found = items().find(key);
    if (found == items().end()) {
        throw std::out_of_range("a JSON object lacks a key");
    }
    return found->second;
}

Json& Json::operator[](std::string_view key) {
    return boxed<Object>()[std::string(key)];
}

bool Json::emplace(std::string_view key, Json member) {
    return boxed<Object>().emplace(key, std::move(member)).second;
}

void Json::erase(std::string_view key) {
    boxed<Object>().erase(std::string(key));
}

void Json::update(const Json& other) {
    for (const auto& [key, member] : other.items()) {
        (*this)[key] = member;
    }
}

std::string Json::dump() const {
    std::string out;
    dump_to(out);
    return out;
}

void Json::dump_to(std::string& out) const {
    const char* separator = "";
    if (is_array()) {
        out += '[';
        for (const Json& item : *this) {
            item.dump_to(out += std::exchange(separator, ","));
        }
        out += ']';
    } else if (is_object()) {
        out += '{';
        for (const auto& [key, member] : items()) {
            member.dump_to(out.append(std::exchange(separator, ",")).append(json_string(key)) +=
                           ':');
        }
        out += '}';
    } else if (is_number()) {
        out += holds<double>()        ? json_fraction(get<double>())
               : is_number_unsigned() ? std::to_string(get<std::uint64_t>())
                                      : std::to_string(get<std::int64_t>());
    } else if (is_string() || is_digits()) {
        out += is_string() ? json_string(text()) : digits();
    } else {
        out += is_null() ? "null" : get<bool>() ? "true" : "false";
    }
}

} // namespace dt
