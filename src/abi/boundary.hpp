// What the C++ side of the ABI shares: handles, and the one place where exceptions end.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "abi/result_set.h"
#include "abi/value.h"
#include "core/base/result_set.hpp"
#include "core/data/value.hpp"

// The only base of every handle, so that dt_free can take any of them.
struct dt_object {
    dt_object() = default;
    dt_object(const dt_object&) = delete;
    dt_object& operator=(const dt_object&) = delete;
    virtual ~dt_object() = default;
};

struct dt_result_set final : dt_object {
    explicit dt_result_set(dt::ResultSet rows = {}) : result_set(std::move(rows)) {}
    dt::ResultSet result_set;
};

namespace dt::abi {

dt_status status_of_current_exception() noexcept;

template <class Body>
dt_status guarded(Body body) noexcept {
    try {
        body();
        return nullptr;
    } catch (...) {
        return status_of_current_exception();
    }
}

template <class MakeResultSet>
dt_status return_result_set(dt_result_set** out, MakeResultSet make) {
    return guarded([&] { *out = new dt_result_set(make()); });
}

template <class MakeText>
dt_status return_text(dt_result_set** out, MakeText make) {
    return return_result_set(out, [&] {
        ResultSet result_set;
        result_set.add_row(make());
        return result_set;
    });
}

inline std::optional<std::string> optional_text(const char* text) {
    return text != nullptr ? std::optional<std::string>(text) : std::nullopt;
}

inline std::vector<std::string> strings_of(dt_strings strings) {
    return {strings.items, strings.items + strings.count};
}

static_assert(static_cast<int>(Type::Uuid) == DT_UUID);
static_assert(static_cast<int>(Type::Interval) == DT_INTERVAL);

inline Value value_of(const dt_value& value) {
    return {static_cast<Type>(value.type), value.is_null, value.bits, {value.text, value.length}};
}

} // namespace dt::abi
