// Estimates the memory that a job needs, for the error that says what to raise the limit to.
#pragma once

#include "core/options/options.hpp"

namespace dt {

struct Workload {
    const Roles& roles;
    const GivenOptions* options; // It is null if no model is learned.
    std::uint64_t rows;
    std::size_t classes; // It is 0 if they are not known.
    std::size_t threads;
    bool can_leave_memory = false; // whether a large table may go by passes
};

// Throws Fault::MemoryLimit.
[[noreturn]] void refuse_memory_for(const Workload& work);

} // namespace dt
