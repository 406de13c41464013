#include "unit/failing_allocator.hpp"

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <new>

#ifdef __has_feature
#if __has_feature(thread_sanitizer)
#define KEEPS_OPERATOR_NEW
#endif
#endif

namespace {

std::atomic<bool> is_armed = false;
std::atomic<bool> is_lasting = false;
std::atomic<std::int64_t> successes_left = 0;
std::atomic<std::size_t> live = 0;

} // namespace

namespace dt::support::allocations {

void fail_after(std::size_t count, bool lasting) {
    successes_left = static_cast<std::int64_t>(count);
    is_lasting = lasting;
    is_armed = true;
}

bool recover() {
    is_armed = false;
    return successes_left < 0;
}

std::size_t outstanding() {
    return live;
}

bool can_fail() {
#ifdef KEEPS_OPERATOR_NEW
    return false;
#else
    return true;
#endif
}

} // namespace dt::support::allocations

#ifndef KEEPS_OPERATOR_NEW
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    if (is_armed) {
        if (const std::int64_t left = successes_left--; left == 0 || (left < 0 && is_lasting)) {
            return nullptr;
        }
        ++live;
    }
    return std::malloc(size);
}

void* operator new(std::size_t size) {
    void* memory = operator new(size, std::nothrow);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    if (is_armed && memory != nullptr) {
        --live;
    }
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    operator delete(memory);
}
#endif
