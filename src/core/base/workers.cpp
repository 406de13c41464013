#include "core/base/workers.hpp"

#include <chrono>
#include <csignal>
#include <utility>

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

// Waking a sleeping thread can take longer than a small node's work, so a wait spins at first.
template <class Condition>
void wait_until(std::condition_variable& signal, std::unique_lock<std::mutex>& lock,
                Condition holds) {
    using Clock = std::chrono::steady_clock;
    const auto spin_until = Clock::now() + std::chrono::milliseconds(1);
    while (!holds() && Clock::now() < spin_until) {
        lock.unlock();
        std::this_thread::yield();
        lock.lock();
    }
    signal.wait(lock, holds);
}

} // namespace

std::thread start_thread(std::function<void()> body) {
    const SignalsBlocked inherited_by_the_thread;
    return std::thread(std::move(body));
}

Workers::~Workers() {
    {
        const std::lock_guard lock(mutex_);
        closing_ = true;
    }
    wake_helpers_.notify_all();
    for (std::thread& helper : helpers_) {
        helper.join();
    }
}

void Workers::throw_cancelled() {
    throw Error(Fault::Cancelled, "the work was cancelled");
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

    std::unique_lock lock(mutex_);
    task_ = &task;
    count_ = count;
    next_ = 0;
    ++round_;
    lock.unlock();
    wake_helpers_.notify_all();
    take_tasks(0);

    lock.lock();
    wait_until(helpers_idle_, lock, [this] { return busy_ == 0; });
    task_ = nullptr;
    if (failure_) {
        std::rethrow_exception(std::exchange(failure_, nullptr));
    }
}

void Workers::serve(std::size_t worker) {
    std::uint64_t served = 0;
    std::unique_lock lock(mutex_);
    while (true) {
        wait_until(wake_helpers_, lock,
                   [&] { return closing_ || (task_ != nullptr && round_ != served); });
        if (closing_) {
            return;
        }
        served = round_;
        ++busy_;
        lock.unlock();
        take_tasks(worker);
        lock.lock();
        if (--busy_ == 0) {
            helpers_idle_.notify_one();
        }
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
