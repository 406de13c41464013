// Stops long work that has no Workers at hand, such as compiling a model.
#pragma once

#include <csignal>

namespace dt {

// The flags are set by the host's signal handlers, and must last. They apply to this thread.
void watch_interrupts(const volatile std::sig_atomic_t* cancel,
                      const volatile std::sig_atomic_t* exit);

class Workers;

// For a thread that is not the host's: it stops when they do.
void watch_workers(const Workers& workers);

// Throws Fault::Cancelled if what this thread watches says so.
void check_interrupts();

} // namespace dt
