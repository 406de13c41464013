// Hands a training's chores from its thread to the host's, which alone may touch the server.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>

#include "abi/chores.h"
#include "core/base/interrupts.hpp"
#include "core/learn/passes/host.hpp"

namespace dt::abi {

class ChoreDesk final : public Host {
public:
    // For the training's thread.
    void scan(const TakeRows& take, bool may_scan_again) override {
        take_rows = &take;
        wants_rows = true;
        post({DT_SCAN, may_scan_again, {}, nullptr, 0, 0});
    }
    void run_pass(std::string_view request, std::span<const std::size_t> places,
                  const TakeAnswer& take) override {
        take_answer = &take;
        post({DT_RUN_PASS,
              false,
              {request.data(), request.size()},
              places.data(),
              places.size(),
              0});
    }
    int temporary_file(std::uint64_t bytes) override {
        post({DT_MAKE_FILE, false, {}, nullptr, 0, bytes});
        return descriptor_;
    }
    void close() {
        change([&] { is_closed_ = true; });
    }

    // For the host's. True once the training has closed the desk.
    bool wait(std::chrono::milliseconds patience) {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, patience, [&] { return is_open_ || is_closed_; });
        return is_closed_;
    }
    const dt_chore* chore() {
        const std::lock_guard lock(mutex_);
        return is_open_ ? &chore_ : nullptr;
    }
    void end_chore(int descriptor) {
        change([&] {
            descriptor_ = descriptor;
            is_open_ = false;
        });
    }

    // Valid while their chore is open.
    const TakeRows* take_rows = nullptr;
    const TakeAnswer* take_answer = nullptr;
    std::atomic<bool> wants_rows = true;

    std::string need_for_rows;

private:
    template <class Change>
    void change(Change make) {
        const std::lock_guard lock(mutex_);
        make();
        changed_.notify_all();
    }

    // Only the host cancels, so it is not at the chore when this gives up.
    void post(dt_chore chore) {
        change([&] {
            chore_ = chore;
            is_open_ = true;
        });
        std::unique_lock lock(mutex_);
        while (!changed_.wait_for(lock, std::chrono::milliseconds(10), [&] { return !is_open_; })) {
            check_interrupts();
        }
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    dt_chore chore_{};
    bool is_open_ = false;
    bool is_closed_ = false;
    int descriptor_ = -1;
};

} // namespace dt::abi
