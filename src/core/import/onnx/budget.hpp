// Bounds the work that a file can ask for.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "core/base/error.hpp"
#include "core/base/interrupts.hpp"

namespace dt::onnx::reading {

// Operators can share their inputs, and trees their nodes, so a few bytes may stand for billions of
// values. A step takes a few nanoseconds.
class Budget {
public:
    explicit Budget(std::uint64_t file_bytes)
        : left_(std::min<std::uint64_t>(20'000'000 + 2'000 * file_bytes, 4'000'000'000)) {}

    void spend(std::uint64_t steps) {
        check_interrupts();
        if (steps > left_) {
            throw Error(Fault::LimitExceeded, "the ONNX graph expands too far for its size",
                        "Use fewer categories, or fewer steps before the trees.");
        }
        left_ -= steps;
    }

private:
    std::uint64_t left_;
};

} // namespace dt::onnx::reading
