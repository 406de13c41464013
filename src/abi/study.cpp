#include "abi/study.h"

#include <cmath>
#include <memory>

#include "abi/boundary.hpp"
#include "abi/job.hpp"
#include "core/base/json.hpp"
#include "core/base/limits.hpp"
#include "core/learn/options/option_table.hpp"
#include "core/learn/ranking.hpp"
#include "core/learn/training.hpp"

using namespace dt;
using namespace dt::abi;

namespace {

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

} // namespace

struct dt_study final : dt_object {
    dt_study(std::unique_ptr<Study> work, std::size_t threads)
        : study(std::move(work)), workers(threads),
          reading_workers(std::max<std::size_t>(1, threads - 1)) {
        for (const WantedColumn& column : study->wanted()) {
            wanted.push_back({column.column, static_cast<dt_type>(column.read_as)});
        }
    }

    void finish() {
        result.sheet = study->finish(workers);
        for (const Notice& notice : study->notices()) {
            notices.sheet.add_row(notice.message, notice.hint);
        }
        for (const std::string& column : study->excluded()) {
            excluded.sheet.add_row(column);
        }
    }

    Stopwatch age;
    MemoryUse memory;
    std::unique_ptr<Study> study;
    std::vector<dt_wanted_column> wanted;
    std::uint64_t rows = 0;
    std::uint64_t bytes = 0; // of the batches
    dt_sheet result;
    dt_sheet notices;
    dt_sheet excluded;
    Workers workers;
    Workers reading_workers; // one fewer, since the caller is scanning meanwhile

    // Last, so that they end before what they use.
    Job reading{reading_workers};
    Job job{workers};
};

namespace {

std::vector<SourceColumn> source_of(const dt_request& request) {
    std::vector<SourceColumn> source;
    for (const dt_source_column& column : std::span(request.columns, request.column_count)) {
        source.push_back({column.name, only_if(column.is_supported, static_cast<Type>(column.type)),
                          column.declared_type, column.is_identifier,
                          strings_of(column.enum_labels)});
    }
    return source;
}

ColumnChoice choice_of(const dt_request& request) {
    ColumnChoice choice;
    choice.target = request.target;
    if (request.weight != nullptr) {
        choice.weight = request.weight;
    }
    if (request.features != nullptr) {
        choice.features = strings_of(*request.features);
    }
    choice.exclude = strings_of(request.exclude);
    return choice;
}

} // namespace

dt_status dt_training_create(const dt_request* request, dt_study** study) {
    return guarded([&] {
        ColumnChoice choice = choice_of(*request);
        const GivenOptions options(request->algorithm,
                                   request->options_name_columns
                                       ? take_column_options(request->options, choice)
                                       : request->options);
        *study = new dt_study(
            std::make_unique<Training>(source_of(*request), choice, options, request->wants_score),
            request->threads);
    });
}

dt_status dt_ranking_create(const dt_request* request, dt_study** study) {
    return guarded([&] {
        *study = new dt_study(std::make_unique<Ranking>(source_of(*request), choice_of(*request)),
                              request->threads);
    });
}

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
        std::vector<ColumnBatch> batch;
        for (const dt_batch_column& column : std::span(columns, study->wanted.size())) {
            batch.push_back({rows, column.bits, column.nulls, texts});
        }
        study->reading.finish();
        if (overlap) {
            study->reading.start(
                [study, batch]() mutable { study->study->append(batch, study->reading_workers); });
        } else {
            study->study->append(batch, study->workers);
        }
    });
}

dt_status dt_study_start(dt_study* study) {
    return guarded([&] {
        study->reading.finish();
        study->workers.progress.seconds["reading"] = study->age.seconds();
        study->job.start([study] { study->finish(); });
    });
}

dt_status dt_study_wait(dt_study* study, int milliseconds, bool* done) {
    return guarded([&] { *done = study->job.wait(std::chrono::milliseconds(milliseconds)); });
}

dt_progress dt_study_progress(const dt_study* study) {
    const Progress& progress = study->workers.progress;
    return {study->age.seconds(), progress.phase, progress.share};
}

dt_status dt_study_report(const dt_study* study, dt_sheet** json) {
    return return_text(json, [&] {
        const auto to_microseconds = [](double seconds) {
            return concat(std::round(seconds * 1e6) / 1e6);
        };
        const double total = study->age.seconds();
        double rest = total;
        JsonObject phases;
        for (const auto& [phase, seconds] : study->workers.progress.seconds) {
            phases.add(phase, to_microseconds(seconds));
            rest -= seconds;
        }
        return JsonObject()
            .add("engine", json_string("memory"))
            .add("passes", "1") // a study reads its source once
            .add("rows", concat(study->rows))
            .add("bytes", concat(study->bytes))
            .add("threads", concat(study->workers.size()))
            .add("peak_memory", concat(study->memory.peak()))
            .add("seconds", to_microseconds(total))
            .add("phases", phases.add("storing", to_microseconds(rest)).text())
            .text();
    });
}

void dt_study_stop(dt_study* study) {
    study->reading.stop();
    study->job.stop();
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

dt_status dt_list_options(dt_sheet** rows) {
    return return_sheet(rows, list_options);
}
