// A place in a model's JSON that knows its own path, so that every fault can be named.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.hpp"

namespace dt {

// A part refers to the one that it was taken from, which must outlive it.
class ModelPart {
public:
    explicit ModelPart(const Json& root) : json_(&root) {}

    [[nodiscard]] ModelPart operator[](std::string_view key) const&;
    [[nodiscard]] ModelPart at(std::size_t index) const&;

    [[nodiscard]] const Json& json() const { return *json_; }
    [[nodiscard]] bool has(std::string_view key) const;
    [[nodiscard]] bool is_null() const;
    [[nodiscard]] bool is_array() const;

    // Each of these refuses a part of another kind.
    [[nodiscard]] std::size_t size(std::size_t fewest, std::size_t most) const;
    [[nodiscard]] std::vector<std::string> keys() const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] std::vector<std::string> distinct_texts(std::size_t fewest,
                                                          std::size_t most) const;
    [[nodiscard]] const std::string& one_of(std::initializer_list<std::string_view> words) const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] double number(double least, double most) const;
    [[nodiscard]] std::uint32_t index(std::size_t count) const;

    [[noreturn]] void refuse(std::string_view problem) const;

private:
    ModelPart(const Json& json, const ModelPart& outer, std::string_view key, std::size_t index)
        : json_(&json), outer_(&outer), key_(key), index_(index) {}
    [[nodiscard]] std::string path() const;

    const Json* json_;
    const ModelPart* outer_ = nullptr;
    std::string_view key_; // empty in an array
    std::size_t index_ = 0;
};

} // namespace dt
