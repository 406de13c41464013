#include "abi/study.h"

#include <cmath>

#include "abi/study_handle.hpp"
#include "core/base/json.hpp"
#include "core/base/limits.hpp"

using namespace dt;
using namespace dt::abi;

size_t dt_study_wanted(const dt_study* study, const dt_wanted_column** columns) {
    *columns = study->wanted.data();
    return study->wanted.size();
}

void dt_study_expect_rows(dt_study* study, double rows) {
    study->study->expect_rows(static_cast<std::uint64_t>(std::min<double>(rows, limits::rows)));
}

dt_status dt_study_append(dt_study* study, const dt_batch_column* columns, size_t rows,
                          const char* texts, size_t text_bytes, bool overlap) {
    return guarded([&] {
        study->rows += rows;
        study->bytes += rows * study->wanted.size() * sizeof *columns->bits + text_bytes;
        std::vector<ColumnBatch> batch = batch_of({columns, study->wanted.size()}, rows, texts);
        study->reading.finish();
        if (overlap) {
            study->reading.start(
                [study, batch]() mutable { study->append(batch, study->reading_workers); });
        } else {
            study->append(batch, study->workers);
        }
    });
}

dt_status dt_study_end_rows(dt_study* study) {
    return guarded([&] { study->reading.finish(); });
}

dt_status dt_study_start(dt_study* study) {
    return guarded([&] {
        study->reading.finish();
        study->workers.progress.seconds["reading"] = study->age.seconds();
        study->job.start([study] { study->finish(); });
    });
}

dt_status dt_study_wait(dt_study* study, int milliseconds, bool* done) {
    return guarded([&] {
        const std::chrono::milliseconds patience(milliseconds);
        *done = (!study->desk || study->desk->wait(patience)) && study->job.wait(patience);
    });
}

dt_progress dt_study_progress(const dt_study* study) {
    const Progress& progress = study->workers.progress;
    return {study->age.seconds(), progress.phase, progress.share, progress.trees};
}

dt_status dt_study_report(const dt_study* study, dt_sheet** json) {
    return return_text(json, [&] {
        const auto to_microseconds = [](double seconds) {
            return concat(std::round(seconds * 1e6) / 1e6);
        };
        const Engine& engine = study->study->engine();
        const double total = study->age.seconds();
        double rest = total;
        JsonObject phases;
        for (const auto& [phase, seconds] : study->workers.progress.seconds) {
            phases.add(phase, to_microseconds(seconds));
            rest -= seconds;
        }
        return JsonObject()
            .add("engine", json_string(engine.name))
            .add("reason", json_string(engine.reason))
            .add("passes", concat(engine.passes))
            .add("rows", concat(engine.rows.value_or(study->rows)))
            .add("bytes", concat(study->bytes))
            .add("threads", concat(study->workers.size()))
            .add("peak_memory", concat(study->memory.peak()))
            .add("seconds", to_microseconds(total))
            .add("phases", phases.add("storing", to_microseconds(rest)).text())
            .text();
    });
}

void dt_study_stop(dt_study* study) {
    study->stop();
}

const dt_sheet* dt_study_result(const dt_study* study) {
    return &study->result;
}
const dt_sheet* dt_study_notices(const dt_study* study) {
    return &study->notices;
}
const dt_sheet* dt_study_excluded(const dt_study* study) {
    return &study->excluded;
}
