// What a piece of work is doing now, and where its time went.
#pragma once

#include <atomic>
#include <chrono>
#include <map>
#include <string_view>

namespace dt {

class Stopwatch {
public:
    [[nodiscard]] double seconds() const {
        return std::chrono::duration<double>(Clock::now() - start_).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

// The work's own thread writes it. Any thread may read what is atomic.
struct Progress {
    std::atomic<const char*> phase{nullptr};
    std::atomic<double> share{0};      // how much of the phase is done; 0 if unknown
    std::atomic<std::size_t> trees{0}; // how many the phase grows, if it counts them
    std::map<std::string_view, double> seconds;
};

// A phase inside another is part of it: the trees of a cross-validation count as pruning.
class Phase {
public:
    Phase(Progress& progress, const char* name, std::size_t trees = 0)
        : progress_(progress),
          seconds_(progress.phase == nullptr ? &progress.seconds[name] : nullptr) {
        if (seconds_ != nullptr) {
            progress.share = 0;
            progress.trees = trees;
            progress.phase = name;
        }
    }
    ~Phase() {
        if (seconds_ != nullptr) {
            *seconds_ += watch_.seconds();
            progress_.phase = nullptr;
        }
    }
    Phase(const Phase&) = delete;
    Phase& operator=(const Phase&) = delete;

    void reach(double done, double of) const {
        if (seconds_ != nullptr) {
            progress_.share.store(done / of, std::memory_order_relaxed);
        }
    }

private:
    Progress& progress_;
    double* seconds_; // null for an inner phase
    Stopwatch watch_;
};

} // namespace dt
