#include "core/jobs/dataset_job.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"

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

// Errs on the high side, so that raising the limit to it is enough unless the tree is huge.
std::size_t DatasetJob::memory_needed(std::uint64_t rows, std::size_t threads) const {
    const bool binned = reader_.max_bins(rows) > 0;
    const std::vector<FeatureRole>& features = reader_.roles().features;
    const std::uint64_t rows_kept_whole =
        binned
            ? std::min(limits::small_table_rows, limits::small_table_cells / (features.size() + 1))
            : rows;
    std::size_t bytes =
        rows * (96 + (binned ? 8 : 64) * threads) + threads * (std::size_t{1} << 20);
    // A small table's tree may have a node for every row, and cross-validation holds two trees.
    bytes += std::min(rows, limits::small_table_rows) * 1600;
    for (const FeatureRole& role : features) {
        bytes += rows * 4;
        if (!role.feature.has_categories()) {
            bytes += std::min(rows, rows_kept_whole) * 10 +
                     (binned ? std::min(rows, KeySummary::most_prefixes) * 64 : 0);
        }
    }
    return bytes;
}

void DatasetJob::refuse_memory(std::size_t threads) const {
    const std::uint64_t rows = std::max(expected_rows_, reader_.rows_used());
    const std::size_t needed = memory_needed(rows, threads);
    const std::string limit = memory::size_text(memory::limit());
    if (needed <= memory::limit()) {
        throw Error(Fault::MemoryLimit,
                    concat("learning from this source needs more than ", limit,
                           " of memory, which is decision_tree.memory_limit"),
                    concat("Try SET decision_tree.memory_limit = '",
                           memory::size_text(4 * memory::limit()),
                           "', leave out columns with many categories, or raise min_leaf."));
    }
    throw Error(Fault::MemoryLimit,
                concat("learning from this source needs up to ", memory::size_text(needed),
                       " of memory, but decision_tree.memory_limit is ", limit),
                concat("Run SET decision_tree.memory_limit = '", memory::size_text(needed),
                       "', or use fewer rows or columns."));
}

} // namespace dt
