#pragma once

#include <memory>

#include "abi/batches.hpp"
#include "abi/boundary.hpp"
#include "abi/chore_desk.hpp"
#include "abi/job.hpp"
#include "abi/study.h"
#include "core/base/memory.hpp"
#include "core/learn/study.hpp"

namespace dt::abi {

// Measures a study's memory, and gives it back once all that follows it in the study is freed.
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

struct dt_study final : dt_object {
    dt_study(std::unique_ptr<dt::Study> work, std::size_t threads,
             std::unique_ptr<dt::abi::ChoreDesk> chores = nullptr)
        : desk(std::move(chores)), study(std::move(work)), workers(threads),
          reading_workers(std::max<std::size_t>(1, threads - 1)) {
        wanted.assign(study->wanted());
    }

    ~dt_study() override { stop(); }

    // The reading comes first, since it may be working for the job.
    void stop() {
        reading.stop();
        job.stop();
    }

    void append(std::span<dt::ColumnBatch> batch, dt::Workers& readers) const {
        if (desk) {
            desk->wants_rows = (*desk->take_rows)(batch, readers);
        } else {
            study->append(batch, readers);
        }
    }

    void finish() {
        const auto close_desk = [](dt::abi::ChoreDesk* open) { open->close(); };
        const std::unique_ptr<dt::abi::ChoreDesk, decltype(close_desk)> closing(desk.get());
        result.sheet = study->finish(workers);
        for (const dt::Notice& notice : study->notices()) {
            notices.sheet.add_row(notice.message, notice.hint);
        }
        for (const std::string& column : study->excluded()) {
            excluded.sheet.add_row(column);
        }
    }

    dt::Stopwatch age;
    dt::abi::MemoryUse memory;
    std::unique_ptr<dt::abi::ChoreDesk> desk; // of a hosted training
    std::unique_ptr<dt::Study> study;
    dt::abi::WantedColumns wanted;
    std::uint64_t rows = 0;
    std::uint64_t bytes = 0; // of the batches and the answers
    dt_sheet result;
    dt_sheet notices;
    dt_sheet excluded;
    dt::Workers workers;
    dt::Workers reading_workers; // one fewer, since the caller is scanning meanwhile

    // Last, so that they end before what they use.
    dt::abi::Job reading{reading_workers};
    dt::abi::Job job{workers};
};
