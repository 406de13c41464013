#include "core/base/memory.hpp"

#include <atomic>
#include <cstdint>

#include <malloc.h>
#include <sys/mman.h>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace dt::memory {
namespace {

std::atomic<std::size_t> limit_bytes{SIZE_MAX};
std::atomic<std::size_t> used_bytes{0};
std::atomic<std::size_t> peak_bytes{0};

} // namespace

void set_limit(std::size_t bytes) {
    limit_bytes.store(bytes, std::memory_order_relaxed);
}
std::size_t limit() {
    return limit_bytes.load(std::memory_order_relaxed);
}
std::size_t used() {
    return used_bytes.load(std::memory_order_relaxed);
}
std::size_t available() {
    return limit() - std::min(limit(), used());
}
std::size_t peak() {
    return peak_bytes.load(std::memory_order_relaxed);
}
void reset_peak() {
    peak_bytes.store(used(), std::memory_order_relaxed);
}

void refuse() {
    throw Exhausted(Fault::MemoryLimit,
                    concat("the work needs more memory than the ", size_text(limit()),
                           " that decision_tree.memory_limit allows"),
                    "Raise decision_tree.memory_limit.");
}

void charge(std::size_t bytes) {
    const std::size_t total = used_bytes.fetch_add(bytes, std::memory_order_relaxed) + bytes;
    if (total > limit()) {
        release(bytes);
        refuse();
    }
    std::size_t highest = peak();
    while (total > highest && !peak_bytes.compare_exchange_weak(highest, total)) {
    }
}

void release(std::size_t bytes) noexcept {
    used_bytes.fetch_sub(bytes, std::memory_order_relaxed);
}

void ask_for_huge_pages(void* start, std::size_t bytes) noexcept {
    if (std::align(huge_page, huge_page, start, bytes) != nullptr) {
        madvise(start, bytes - bytes % huge_page, MADV_HUGEPAGE);
    }
}

void return_to_system() noexcept {
    malloc_trim(0);
}

std::string size_text(std::size_t bytes) {
    constexpr std::size_t megabyte = std::size_t{1} << 20;
    return concat(bytes / megabyte + (bytes % megabyte != 0 ? 1 : 0), "MB");
}

} // namespace dt::memory
