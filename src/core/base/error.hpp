// The one exception that the core throws on purpose.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace dt {

// Each kind becomes one SQLSTATE; abi/status.h lists them in the same order.
enum class Fault {
    InvalidArgument,
    InvalidValue,
    UnknownColumn,
    AmbiguousColumn,
    WrongType,
    NoData,
    DamagedModel,
    Unsupported,
    LimitExceeded,
    MemoryLimit,
    OutOfResources,
    Cancelled,
    RowsChanged,
    DiskFull,
};

class Error : public std::runtime_error {
public:
    Error(Fault fault, const std::string& message, std::string hint = {})
        : std::runtime_error(message), fault_(fault), hint_(std::move(hint)) {
        hint_.erase(0, hint_.find_first_not_of(' ')); // A hint may start with an empty suggestion.
    }

    [[nodiscard]] Fault fault() const { return fault_; }
    [[nodiscard]] const std::string& hint() const { return hint_; }

private:
    Fault fault_;
    std::string hint_;
};

} // namespace dt
