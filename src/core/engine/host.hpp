// What a training asks of its host, which is the PostgreSQL backend that can read the source.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "core/base/workers.hpp"
#include "core/data/batch.hpp"

namespace dt {

// How the host can reach the source's rows.
struct Access {
    enum class Kind : std::uint8_t {
        Local,    // it can be read again, and passes run where its rows are
        ReadOnce, // the host keeps a copy if it is to be read again
        PostgresFdw,
        Citus,
    };

    Kind kind = Kind::Local;
    std::size_t processes = 1; // how many hold an answer at the same time
    std::uint64_t expected_rows = 0;
    std::string obstacle;               // why it is read once
    std::uint64_t spare_file_bytes = 0; // for a temporary file that training could do without

    [[nodiscard]] bool is_sharded() const { return kind > Kind::ReadOnce; }
};

// Each call returns when its work is done.
class Host {
public:
    virtual ~Host() = default;

    [[nodiscard]] virtual Access access() const = 0;

    // The callback gets all the columns that the roles want, and may overwrite them. It returns
    // false when it wants no more rows.
    using TakeRows = std::function<bool(std::span<ColumnBatch> batch, Workers& workers)>;
    virtual void scan(const TakeRows& take, bool may_scan_again) = 0;

    // Runs a Pass over each part of the table, with the wanted columns at these places.
    using TakeAnswer = std::function<void(std::string_view answer)>;
    virtual void run_pass(std::string_view request, std::span<const std::size_t> places,
                          const TakeAnswer& take) = 0;

    // Returns a descriptor, which the caller closes, or -1 if the disk is full. The file is deleted
    // when the training ends.
    virtual int temporary_file(std::uint64_t bytes) = 0;
};

} // namespace dt
