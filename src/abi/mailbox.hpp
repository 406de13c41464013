// Hands a training's requests from its thread to the host's, which alone may touch the server.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>

#include "abi/host.h"
#include "core/base/interrupts.hpp"
#include "core/engine/host.hpp"

namespace dt::abi {

class Mailbox final : public Host {
public:
    // The training's thread calls these.
    [[nodiscard]] Access access() const override { return source_access; }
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

    // The host's thread calls these. Waiting returns true once the training has ended.
    bool wait(std::chrono::milliseconds patience) {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, patience, [&] { return is_open_ || is_closed_; });
        return is_closed_;
    }
    const dt_host_request* request() {
        const std::lock_guard lock(mutex_);
        return is_open_ ? &request_ : nullptr;
    }
    void end_request(int descriptor) {
        change([&] {
            descriptor_ = descriptor;
            is_open_ = false;
        });
    }

    // Each callback is valid only while its request is open.
    const TakeRows* take_rows = nullptr;
    const TakeAnswer* take_answer = nullptr;
    std::atomic<bool> wants_rows = true;

    // The two sides exchange these before the job starts.
    std::string why_rows_needed;
    Access source_access;

private:
    template <class Change>
    void change(Change make) {
        const std::lock_guard lock(mutex_);
        make();
        changed_.notify_all();
    }

    // Only the host cancels, so it is not serving the request when this gives up.
    void post(dt_host_request request) {
        change([&] {
            request_ = request;
            is_open_ = true;
        });
        std::unique_lock lock(mutex_);
        while (!changed_.wait_for(lock, std::chrono::milliseconds(10), [&] { return !is_open_; })) {
            check_interrupts();
        }
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    dt_host_request request_{};
    bool is_open_ = false;
    bool is_closed_ = false;
    int descriptor_ = -1;
};

} // namespace dt::abi
