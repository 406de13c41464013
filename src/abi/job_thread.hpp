// Work on a thread of its own, which its owner can wait for or stop.
#pragma once

#include <chrono>
#include <future>

#include "core/base/interrupts.hpp"
#include "core/base/workers.hpp"

namespace dt::abi {

class JobThread {
public:
    explicit JobThread(Workers& workers) : workers_(&workers) {}
    ~JobThread() { stop(); }
    JobThread(const JobThread&) = delete;
    JobThread& operator=(const JobThread&) = delete;

    void start(std::function<void()> work) {
        task_ = std::packaged_task<void()>(std::move(work));
        outcome_ = task_.get_future();
        thread_ = start_thread([this] {
            watch_workers(*workers_);
            task_();
        });
    }

    // True once the work has ended; throws what it threw.
    bool wait(std::chrono::milliseconds patience) {
        if (outcome_.wait_for(patience) != std::future_status::ready) {
            return false;
        }
        finish();
        return true;
    }

    // Waits for the work, if there is any; throws what it threw. An interrupt leaves it running.
    void finish() {
        if (thread_.joinable()) {
            while (outcome_.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) {
                check_interrupts();
            }
            thread_.join();
            outcome_.get();
        }
    }

    void stop() {
        if (thread_.joinable()) {
            workers_->cancel();
            thread_.join();
        }
    }

private:
    Workers* workers_;
    std::packaged_task<void()> task_;
    std::future<void> outcome_;
    std::thread thread_;
};

} // namespace dt::abi
