#include "core/base/interrupts.hpp"

#include "core/base/error.hpp"
#include "core/base/workers.hpp"

namespace dt {
namespace {

constexpr std::sig_atomic_t never = 0;

thread_local struct {
    const volatile std::sig_atomic_t* cancel = &never;
    const volatile std::sig_atomic_t* exit = &never;
    const Workers* workers = nullptr;
} watched;

} // namespace

void watch_interrupts(const volatile std::sig_atomic_t* cancel,
                      const volatile std::sig_atomic_t* exit) {
    watched = {cancel, exit};
}

void watch_workers(const Workers& workers) {
    watched.workers = &workers;
}

void check_interrupts() {
    if (watched.workers != nullptr) {
        watched.workers->checkpoint();
    }
    if (*watched.cancel != 0 || *watched.exit != 0) {
        throw Error(Fault::Cancelled, "the work was cancelled");
    }
}

} // namespace dt
