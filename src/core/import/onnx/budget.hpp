// Bounds the work that a file can ask for.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/base/error.hpp"
#include "core/base/interrupts.hpp"

namespace dt::onnx::reading {

// Operators can share their inputs, and trees their nodes, so a few bytes may stand for billions of
// values. A step takes a few nanoseconds.
class Budget {
public:
    // Only what is read earns steps, because a file can be padded to any size.
    void earn_for_nodes(std::uint64_t count) { earn(64'000 * count); }
    void earn_for_values(std::uint64_t count) { earn(2'000 * count); }

    void spend(std::uint64_t steps) {
        check_interrupts();
        if (steps > left_) {
            throw Error(Fault::LimitExceeded, "the ONNX graph expands too far for its size",
                        "Use fewer categories, or fewer steps before the trees.");
        }
        left_ -= steps;
    }

private:
    void earn(std::uint64_t steps) {
        steps = std::min(steps, unearned_);
        unearned_ -= steps;
        left_ += steps;
    }

    std::uint64_t left_ = 20'000'000;
    std::uint64_t unearned_ = 4'000'000'000;
};

} // namespace dt::onnx::reading
