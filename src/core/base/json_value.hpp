// Defines Json in full, made safe against a lack of memory. Include this, not the library.
//
// Do not compare a Json with a string literal, which allocates in a noexcept function, nor build
// one from a list in braces, which leaks if that fails.
#pragma once

// A value whose allocation has failed breaks the library's invariant until it is freed.
#define JSON_ASSERT(condition) static_cast<void>(0)
#include <nlohmann/json.hpp>

#include "core/base/json.hpp"

static_assert(NLOHMANN_JSON_VERSION_MAJOR == 3 && NLOHMANN_JSON_VERSION_MINOR >= 11,
              "nlohmann/json 3.11 or a later 3.x is needed");

template <class T, class Condition>
struct dt::JsonConversions : nlohmann::adl_serializer<T, Condition> {};

// To spare the stack, the library allocates in its destructor, where a failure ends the process.
// Our nesting is limited, so recursion is safe.
template <>
inline void dt::Json::json_value::destroy(value_t type) {
    if (type == value_t::object) {
        delete object;
    } else if (type == value_t::array) {
        delete array;
    } else if (type == value_t::string) {
        delete string;
    } else if (type == value_t::binary) {
        delete binary;
    }
}
