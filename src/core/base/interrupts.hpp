// Stops long work that has no Workers at hand, such as compiling a model.
#pragma once

#include <csignal>

namespace dt {

// The flags are set by the host's signal handlers, and must last. They apply to this thread.
void watch_interrupts(const volatile std::sig_atomic_t* cancel,
                      const volatile std::sig_atomic_t* exit);

class Workers;

// A thread other than the host's calls this, so that it stops when `workers` are cancelled.
void watch_workers(const Workers& workers);

// Throws Fault::Cancelled if a flag that this thread watches is set.
void check_interrupts();

} // namespace dt
