// What the C++ side of the ABI shares: handles, and the one place where exceptions end.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "abi/sheet.h"
#include "abi/value.h"
#include "core/base/sheet.hpp"
#include "core/data/value.hpp"

// The only base of every handle, so that dt_free can take any of them.
struct dt_object {
    dt_object() = default;
    dt_object(const dt_object&) = delete;
    dt_object& operator=(const dt_object&) = delete;
    virtual ~dt_object() = default;
};

struct dt_sheet final : dt_object {
    explicit dt_sheet(dt::Sheet rows = {}) : sheet(std::move(rows)) {}
    dt::Sheet sheet;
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

template <class MakeSheet>
dt_status return_sheet(dt_sheet** out, MakeSheet make) {
    return guarded([&] { *out = new dt_sheet(make()); });
}

template <class MakeText>
dt_status return_text(dt_sheet** out, MakeText make) {
    return return_sheet(out, [&] {
        Sheet sheet;
        sheet.add_row(make());
        return sheet;
    });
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
