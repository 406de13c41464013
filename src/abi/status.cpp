#include <cstring>
#include <new>
#include <span>
#include <system_error>

#include "abi/boundary.hpp"
#include "core/base/error.hpp"
#include "core/base/interrupts.hpp"
#include "core/base/memory.hpp"

namespace dt::abi {
namespace {

static_assert(static_cast<int>(Fault::Cancelled) == DT_CANCELLED);

void copy_text(std::span<char> to, std::string_view from) {
    to[clipped(from, to.size() - 1).copy(to.data(), to.size() - 1)] = '\0';
}

// Allocates nothing, since the fault may be that memory ran out.
dt_status report(dt_fault fault, std::string_view message, std::string_view hint) {
    static thread_local dt_error error;
    error.fault = fault;
    copy_text(error.message, message);
    copy_text(error.hint, hint);
    return &error;
}

} // namespace

dt_status status_of_current_exception() noexcept {
    constexpr std::string_view please_report =
        "This is a fault in decision_tree; please report it.";
    try {
        throw;
    } catch (const Error& error) {
        return report(static_cast<dt_fault>(error.fault()), error.what(), error.hint());
    } catch (const std::bad_alloc&) {
        return report(DT_OUT_OF_MEMORY, "out of memory",
                      "The system refused memory that decision_tree.memory_limit allows.");
    } catch (const std::system_error& error) {
        return report(DT_OUT_OF_RESOURCES, error.what(),
                      "A thread could not be started. Lower decision_tree.max_threads, or raise "
                      "the system's limit on processes.");
    } catch (const std::exception& error) {
        return report(DT_BUG, error.what(), please_report);
    } catch (...) {
        return report(DT_BUG, "unknown exception", please_report);
    }
}

} // namespace dt::abi

void dt_free(void* object) {
    delete static_cast<dt_object*>(object);
}

void dt_set_memory_limit(size_t bytes) {
    dt::memory::set_limit(bytes);
}

void dt_return_memory() {
    dt::memory::return_to_system();
}

void dt_watch_interrupts(const volatile sig_atomic_t* cancel, const volatile sig_atomic_t* exit) {
    dt::watch_interrupts(cancel, exit);
}
