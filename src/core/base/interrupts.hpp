// Lets the host stop long work that runs on its own thread. Other threads stop through Workers.
#pragma once

#include <csignal>

namespace dt {

// The flags are set by the host's signal handlers, and must last. They apply to this thread.
void watch_interrupts(const volatile std::sig_atomic_t* cancel,
                      const volatile std::sig_atomic_t* exit);

// Throws Fault::Cancelled if either is set.
void check_interrupts();

} // namespace dt
