#include "core/base/workers.hpp"

#include <algorithm>
#include <chrono>
#include <csignal>
#include <utility>

#include <sched.h>
#include <unistd.h>

#include "core/base/error.hpp"

namespace dt {
namespace {

class SignalsBlocked {
public:
    SignalsBlocked() {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &before_);
    }
    ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
    SignalsBlocked(const SignalsBlocked&) = delete;
    SignalsBlocked& operator=(const SignalsBlocked&) = delete;

private:
    sigset_t before_{};
};

// Linux may queue a thread behind the one that woke it, and leave it there for tens of milliseconds
// while a core is idle. Barring it from this core for a moment moves it at once.
void move_to_another_core(std::thread& thread) {
    cpu_set_t allowed;
    if (sched_getaffinity(getpid(), sizeof allowed, &allowed) == 0) {
        cpu_set_t others = allowed;
        CPU_CLR(sched_getcpu(), &others);
        pthread_setaffinity_np(thread.native_handle(), sizeof others, &others);
        pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
    }
}

} // namespace

std::thread start_thread(std::function<void()> body) {
    const SignalsBlocked inherited_by_the_thread;
    std::thread thread(std::move(body));
    move_to_another_core(thread);
    return thread;
}

Workers::~Workers() {
    closing_ = true;
    wake_sleepers();
    for (std::thread& helper : helpers_) {
        helper.join();
    }
}

void Workers::throw_cancelled() {
    throw Error(Fault::Cancelled, "the work was cancelled");
}

// Waking a sleeping thread can take longer than a small node's work, and so can a contended lock.
// So a wait spins at first.
template <class Condition>
void Workers::wait_until(Condition holds) {
    using Clock = std::chrono::steady_clock;
    const auto start = Clock::now();
    while (!holds()) {
        const auto waited = Clock::now() - start;
        if (waited > std::chrono::milliseconds(1)) {
            std::unique_lock lock(mutex_);
            ++sleepers_;
            changed_.wait(lock, holds);
            --sleepers_;
            return;
        }
        if (waited > std::chrono::microseconds(30)) {
            std::this_thread::yield();
        }
    }
}

void Workers::wake_sleepers() {
    if (sleepers_ > 0) {
        const std::lock_guard lock(mutex_);
        changed_.notify_all();
    }
}

void Workers::run(std::size_t count, const Task& task) {
    if (size_ == 1 || count <= 1) {
        for (std::size_t index = 0; index < count; ++index) {
            checkpoint();
            task(index, 0);
        }
        return;
    }
    helpers_.reserve(size_ - 1);
    while (helpers_.size() + 1 < size_) {
        helpers_.push_back(start_thread([this, worker = helpers_.size() + 1] { serve(worker); }));
    }

    task_ = &task;
    count_ = count;
    next_ = 0;
    open_round_ = ++rounds_;
    if (sleepers_ > 0) {
        wake_sleepers();
        std::ranges::for_each(helpers_, move_to_another_core);
    }
    take_tasks(0);

    open_round_ = 0;
    wait_until([this] { return busy_ == 0; });
    if (failure_) {
        std::rethrow_exception(std::exchange(failure_, nullptr));
    }
}

void Workers::serve(std::size_t worker) {
    for (std::uint64_t served = 0;;) {
        std::uint64_t round = 0;
        wait_until([&] {
            round = open_round_;
            return closing_ || round > served;
        });
        if (closing_) {
            return;
        }
        served = round;
        ++busy_;
        if (open_round_ == round) { // It may have been closed before this thread counted as busy.
            take_tasks(worker);
        }
        --busy_;
        wake_sleepers();
    }
}

void Workers::take_tasks(std::size_t worker) {
    for (std::size_t index = next_++; index < count_; index = next_++) {
        try {
            checkpoint();
            (*task_)(index, worker);
        } catch (...) {
            next_ = count_;
            const std::lock_guard lock(mutex_);
            if (!failure_ || index < failed_index_) {
                failure_ = std::current_exception();
                failed_index_ = index;
            }
        }
    }
}

} // namespace dt
