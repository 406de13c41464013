// The threads of one piece of work, and the flag that stops them.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "core/base/progress.hpp"

namespace dt {

// Starts a thread with every signal blocked, so that the host's handlers run on its own thread.
std::thread start_thread(std::function<void()> body);

class Workers {
public:
    // A task gets its number and that of the thread which runs it, below size().
    using Task = std::function<void(std::size_t index, std::size_t worker)>;

    explicit Workers(std::size_t threads) : size_(threads) {}

    // These workers do a part of `whole`'s work, and are cancelled with it.
    Workers(std::size_t threads, const Workers& whole)
        : size_(threads), cancelled_(whole.cancelled_) {}

    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    [[nodiscard]] std::size_t size() const { return size_; }

    // Runs tasks 0 to count - 1 here and on the other threads; rethrows the lowest task's error.
    void run(std::size_t count, const Task& task);

    // Any thread may call this. The work throws Fault::Cancelled at its next checkpoint.
    void cancel() { cancelled_->store(true, std::memory_order_relaxed); }
    void checkpoint() const {
        if (cancelled_->load(std::memory_order_relaxed)) {
            throw_cancelled();
        }
    }

    Progress progress;

private:
    [[noreturn]] static void throw_cancelled();
    template <class Condition>
    void wait_until(Condition holds);
    void wake_sleepers();
    void serve(std::size_t worker);
    void take_tasks(std::size_t worker);

    std::size_t size_;
    std::atomic<bool> own_flag_{false};
    std::atomic<bool>* cancelled_ = &own_flag_;
    std::vector<std::thread> helpers_;

    const Task* task_ = nullptr;
    std::size_t count_ = 0;
    std::atomic<std::size_t> next_{0};
    std::uint64_t rounds_ = 0;
    std::atomic<std::uint64_t> open_round_{0}; // It is 0 while no helper may join.
    std::atomic<std::size_t> busy_{0};
    std::atomic<std::size_t> sleepers_{0};
    std::atomic<bool> closing_{false};

    std::mutex mutex_;
    std::condition_variable changed_;
    std::exception_ptr failure_;
    std::size_t failed_index_ = 0;
};

} // namespace dt
