// A job is the work behind one SQL call that reads a source, such as train, evaluate or tune.
#pragma once

#include <span>
#include <vector>

#include "core/base/result_set.hpp"
#include "core/base/workers.hpp"
#include "core/data/batch.hpp"
#include "core/data/roles.hpp"

namespace dt {

// The engine that a job used and why, as last_run() shows it.
struct EngineReport {
    std::string_view name = "memory";
    std::string reason = "the rows fit in decision_tree.memory_limit";
    std::size_t passes = 1;
    std::optional<std::uint64_t> rows; // the source's rows, unless one scan counted them
};

class Job {
public:
    virtual ~Job() = default;

    // The columns that every batch of rows must hold, in this order.
    [[nodiscard]] virtual std::vector<WantedColumn> wanted() const = 0;

    // Does the work, and returns the rows of the SQL call's result. It is called once.
    virtual ResultSet run(Workers& workers) = 0;

    // The columns that were left out without being asked.
    [[nodiscard]] virtual std::vector<std::string> excluded() const { return {}; }

    [[nodiscard]] const EngineReport& engine() const { return engine_; }
    [[nodiscard]] const std::vector<Notice>& notices() const { return notices_; }

protected:
    EngineReport engine_;
    std::vector<Notice> notices_;
};

// A job that is given all its rows, in one scan, before it runs. Other jobs ask a Host for theirs.
class ScanJob : public Job {
public:
    // The estimate serves only to say how much memory a refused source would need.
    virtual void expect_rows(std::uint64_t /*rows*/) {}

    // It may overwrite the batch.
    virtual void append(std::span<ColumnBatch> batch, Workers& workers) = 0;
};

} // namespace dt
