// Catching the errors that the core throws on purpose.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/base/error.hpp"

namespace dt::support {

struct Refusal {
    std::optional<Fault> fault; // nothing if the work succeeded
    std::string message;
    std::string hint;
};

inline Refusal refusal_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return {error.fault(), error.what(), error.hint()};
    }
    return {};
}

} // namespace dt::support
