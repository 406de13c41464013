// Work that reads a source once, in batches, and then thinks about it.
#pragma once

#include <span>
#include <vector>

#include "core/base/sheet.hpp"
#include "core/base/workers.hpp"
#include "core/data/batch.hpp"
#include "core/data/roles.hpp"

namespace dt {

// How a study went about its work.
struct Engine {
    std::string_view name = "memory";
    std::string reason = "the rows fit in decision_tree.memory_limit";
    std::size_t passes = 1;
    std::optional<std::uint64_t> rows; // of the source, if they were not appended just once
};

class Study {
public:
    virtual ~Study() = default;

    [[nodiscard]] virtual std::vector<WantedColumn> wanted() const = 0;

    // A guess, used only to say how much memory a refused source needs.
    virtual void expect_rows(std::uint64_t /*rows*/) {}

    // Takes the wanted columns, in that order, and may overwrite them.
    virtual void append(std::span<ColumnBatch> batch, Workers& workers) = 0;
    virtual Sheet finish(Workers& workers) = 0;

    // The columns that were left out without being asked.
    [[nodiscard]] virtual std::vector<std::string> excluded() const { return {}; }

    [[nodiscard]] const Engine& engine() const { return engine_; }
    [[nodiscard]] const std::vector<Notice>& notices() const { return notices_; }

protected:
    Engine engine_;
    std::vector<Notice> notices_;
};

} // namespace dt
