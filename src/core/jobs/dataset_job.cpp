#include "core/jobs/dataset_job.hpp"

#include "core/jobs/memory_need.hpp"

namespace dt {

void DatasetJob::append(std::span<ColumnBatch> batch, Workers& workers) try {
    reader_.append(batch, workers);
} catch (const memory::Exhausted&) {
    refuse_memory(workers.size());
}

ResultSet DatasetJob::run(Workers& workers) try {
    expected_rows_ = 0; // the true number is known now
    return conclude(reader_.finish(workers, notices_), workers);
} catch (const memory::Exhausted&) {
    refuse_memory(workers.size());
}

void DatasetJob::refuse_memory(std::size_t threads) const {
    refuse_memory_for({reader_.roles(), options(), std::max(expected_rows_, reader_.rows_used()),
                       reader_.classes(), threads});
}

} // namespace dt
