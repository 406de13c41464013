#pragma once

#include <memory>

#include "abi/batches.hpp"
#include "abi/boundary.hpp"
#include "abi/job.h"
#include "abi/job_thread.hpp"
#include "abi/mailbox.hpp"
#include "core/base/memory.hpp"
#include "core/jobs/job.hpp"

namespace dt::abi {

// Measures a job's memory. It is destroyed after the job's other members, and then returns the
// freed memory to the system.
class MemoryUse {
public:
    MemoryUse() { memory::reset_peak(); }
    ~MemoryUse() {
        constexpr std::size_t worth_returning = std::size_t{32} << 20;
        if (peak() > worth_returning) {
            memory::return_to_system();
        }
    }
    MemoryUse(const MemoryUse&) = delete;
    MemoryUse& operator=(const MemoryUse&) = delete;

    [[nodiscard]] std::size_t peak() const { return std::max(memory::peak(), before_) - before_; }

private:
    std::size_t before_ = memory::used();
};

} // namespace dt::abi

struct dt_job final : dt_object {
    dt_job(std::unique_ptr<dt::ScanJob> work, std::size_t threads)
        : scan_job(work.get()), job(std::move(work)), workers(threads) {
        wanted.assign(job->wanted());
    }
    dt_job(std::unique_ptr<dt::Job> work, std::size_t threads,
           std::unique_ptr<dt::abi::Mailbox> host)
        : mailbox(std::move(host)), job(std::move(work)), workers(threads) {
        wanted.assign(job->wanted());
    }

    ~dt_job() override { stop(); }

    // The reading comes first, since it may be working for the job.
    void stop() {
        reading.stop();
        thread.stop();
    }

    void append(std::span<dt::ColumnBatch> batch, dt::Workers& readers) const {
        if (mailbox) {
            mailbox->wants_rows = (*mailbox->take_rows)(batch, readers);
        } else {
            scan_job->append(batch, readers);
        }
    }

    void run() {
        const auto close_mailbox = [](dt::abi::Mailbox* open) { open->close(); };
        const std::unique_ptr<dt::abi::Mailbox, decltype(close_mailbox)> closing(mailbox.get());
        result.result_set = job->run(workers);
        for (const dt::Notice& notice : job->notices()) {
            notices.result_set.add_row(notice.message, notice.hint);
        }
        for (const std::string& column : job->excluded()) {
            excluded.result_set.add_row(column);
        }
    }

    dt::Stopwatch age;
    dt::abi::MemoryUse memory;
    // A job has a mailbox if it asks for its rows, and is a ScanJob otherwise.
    std::unique_ptr<dt::abi::Mailbox> mailbox;
    dt::ScanJob* scan_job = nullptr;
    std::unique_ptr<dt::Job> job;
    dt::abi::WantedColumns wanted;
    std::uint64_t rows = 0;
    std::uint64_t bytes = 0; // of the batches and the answers
    dt_result_set result;
    dt_result_set notices;
    dt_result_set excluded;
    dt::Workers workers;
    // The host's thread is scanning meanwhile, so reading gets one thread fewer.
    dt::Workers reading_workers{std::max<std::size_t>(1, workers.size() - 1)};

    // Last, so that they end before what they use.
    dt::abi::JobThread reading{reading_workers};
    dt::abi::JobThread thread{workers};
};
