// A table's coded rows in a temporary file, and passes over them on all threads.
#pragma once

#include "core/engine/host.hpp"
#include "core/engine/passes/pass_source.hpp"
#include "core/engine/passes/row_feed.hpp"

namespace dt {

// A temporary file with a fixed number of bytes for each row. Threads may work on different rows.
class RowFile {
public:
    RowFile(Host& host, std::uint64_t rows, std::size_t row_bytes);
    ~RowFile();
    RowFile(const RowFile&) = delete;
    RowFile& operator=(const RowFile&) = delete;

    // `skip` counts bytes from the start of that row.
    void read(std::uint64_t row, std::span<std::byte> bytes, std::size_t skip = 0) const;
    void write(std::uint64_t row, std::span<const std::byte> bytes, std::size_t skip = 0) const;

    // Gives the space back at once. The file itself lasts until the training ends.
    void discard() const noexcept;

    template <class T>
    [[nodiscard]] Buffer<T> read_items(std::uint64_t row, std::size_t count) const {
        Buffer<T> items(count);
        read(row, std::as_writable_bytes(std::span(items)));
        return items;
    }

private:
    int descriptor_;
    std::size_t row_bytes_;
};

class Spool {
public:
    // Writes the feed's rows. Chunks are sized to leave their readers `working_bytes` for each row.
    Spool(const SketchedTable& table, const RowFeed& feed, Host& host, std::size_t working_bytes,
          Workers& workers);

    struct Part {
        const Dataset& data;
        std::uint64_t first_row;
        std::size_t worker;
    };
    void for_each(const std::function<void(const Part&)>& visit);
    void for_each_in_order(const std::function<void(const Part&)>& visit);

    // Returns a way to run passes over the cases that `cases_of` chooses in each part.
    PassAccess access(std::function<Cases(const Part&)> cases_of, bool brings_rows,
                      bool has_weights);

    [[nodiscard]] std::unique_ptr<RowFile> side_file(std::size_t row_bytes) const {
        return std::make_unique<RowFile>(host_, rows_, row_bytes);
    }
    [[nodiscard]] bool has_weights() const { return shape_.has_weights(); }
    [[nodiscard]] std::size_t passes() const { return passes_; }

private:
    void fill(const RowFeed& feed);
    void visit_part(std::uint64_t number, std::size_t worker,
                    const std::function<void(const Part&)>& visit);
    [[nodiscard]] std::uint64_t parts() const { return (rows_ + chunk_rows_ - 1) / chunk_rows_; }

    Host& host_;
    Workers& workers_;
    std::uint64_t rows_;
    Chunk shape_;
    std::size_t chunk_rows_;
    std::vector<Chunk> chunks_; // for each worker
    RowFile file_;
    std::size_t passes_ = 0;
};

} // namespace dt
