#include "abi/job.h"

#include <cmath>

#include "abi/job_handle.hpp"
#include "core/base/json.hpp"
#include "core/base/limits.hpp"

using namespace dt;
using namespace dt::abi;

size_t dt_job_wanted(const dt_job* job, const dt_wanted_column** columns) {
    *columns = job->wanted.data();
    return job->wanted.size();
}

void dt_job_expect_rows(dt_job* job, double rows) {
    if (job->scan_job != nullptr) {
        job->scan_job->expect_rows(
            static_cast<std::uint64_t>(std::min<double>(rows, limits::rows)));
    }
}

dt_status dt_job_append(dt_job* job, const dt_batch_column* columns, size_t rows, const char* texts,
                        size_t text_bytes, bool overlap) {
    return guarded([&] {
        job->rows += rows;
        job->bytes += rows * job->wanted.size() * sizeof *columns->bits + text_bytes;
        std::vector<ColumnBatch> batch = batch_of({columns, job->wanted.size()}, rows, texts);
        job->reading.finish();
        if (overlap) {
            job->reading.start(
                [job, batch]() mutable { job->append(batch, job->reading_workers); });
        } else {
            job->append(batch, job->workers);
        }
    });
}

dt_status dt_job_end_rows(dt_job* job) {
    return guarded([&] { job->reading.finish(); });
}

dt_status dt_job_start(dt_job* job) {
    return guarded([&] {
        job->reading.finish();
        job->workers.progress.seconds["reading"] = job->age.seconds();
        job->thread.start([job] { job->run(); });
    });
}

dt_status dt_job_wait(dt_job* job, int milliseconds, bool* done) {
    return guarded([&] {
        const std::chrono::milliseconds patience(milliseconds);
        *done = (!job->mailbox || job->mailbox->wait(patience)) && job->thread.wait(patience);
    });
}

dt_progress dt_job_progress(const dt_job* job) {
    const Progress& progress = job->workers.progress;
    return {job->age.seconds(), progress.phase, progress.share, progress.trees};
}

dt_status dt_job_report(const dt_job* job, dt_result_set** json) {
    return return_text(json, [&] {
        const auto to_microseconds = [](double seconds) {
            return concat(std::round(seconds * 1e6) / 1e6);
        };
        const EngineReport& engine = job->job->engine();
        const double total = job->age.seconds();
        double rest = total;
        JsonObject phases;
        for (const auto& [phase, seconds] : job->workers.progress.seconds) {
            phases.add(phase, to_microseconds(seconds));
            rest -= seconds;
        }
        return JsonObject()
            .add("engine", json_string(engine.name))
            .add("reason", json_string(engine.reason))
            .add("passes", concat(engine.passes))
            .add("rows", concat(engine.rows.value_or(job->rows)))
            .add("bytes", concat(job->bytes))
            .add("threads", concat(job->workers.size()))
            .add("peak_memory", concat(job->memory.peak()))
            .add("seconds", to_microseconds(total))
            .add("phases", phases.add("storing", to_microseconds(rest)).text())
            .text();
    });
}

void dt_job_stop(dt_job* job) {
    job->stop();
}

const dt_result_set* dt_job_result(const dt_job* job) {
    return &job->result;
}
const dt_result_set* dt_job_notices(const dt_job* job) {
    return &job->notices;
}
const dt_result_set* dt_job_excluded(const dt_job* job) {
    return &job->excluded;
}
