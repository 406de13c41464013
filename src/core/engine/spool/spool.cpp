#include "core/engine/spool/spool.hpp"

#include <system_error>

#include <unistd.h>

namespace dt {
namespace {

[[noreturn]] void refuse_file(std::string_view verb, int cause) {
    throw Error(
        cause == ENOSPC || cause == EDQUOT ? Fault::DiskFull : Fault::OutOfResources,
        concat("could not ", verb, " a temporary file: ", std::generic_category().message(cause)),
        "Make room for it, or name another place in temp_tablespaces.");
}

template <class Byte, class Transfer>
void transfer_all(std::span<Byte> bytes, std::uint64_t offset, std::string_view verb,
                  Transfer transfer) {
    while (!bytes.empty()) {
        const ssize_t done = transfer(bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (done <= 0) {
            refuse_file(verb, done < 0 ? errno : EIO);
        }
        bytes = bytes.subspan(done);
        offset += done;
    }
}

// In the file, a chunk's arrays follow each other.
template <class Visit>
void for_each_array(const Chunk& chunk, Visit visit) {
    std::size_t skip = 0;
    for (const Chunk::Array& array : chunk.arrays()) {
        visit(std::as_writable_bytes(std::span(array.start, array.width * chunk.rows())), skip);
        skip += array.width * chunk.rows();
    }
}

} // namespace

RowFile::RowFile(Host& host, std::uint64_t rows, std::size_t row_bytes)
    : descriptor_(host.temporary_file(rows * row_bytes)), row_bytes_(row_bytes) {
    if (descriptor_ < 0) {
        refuse_file("write", ENOSPC);
    }
}

RowFile::~RowFile() {
    close(descriptor_);
}

void RowFile::read(std::uint64_t row, std::span<std::byte> bytes, std::size_t skip) const {
    transfer_all(bytes, row * row_bytes_ + skip, "read",
                 [&](auto... rest) { return pread(descriptor_, rest...); });
}

void RowFile::write(std::uint64_t row, std::span<const std::byte> bytes, std::size_t skip) const {
    transfer_all(bytes, row * row_bytes_ + skip, "write",
                 [&](auto... rest) { return pwrite(descriptor_, rest...); });
}

void RowFile::discard() const noexcept {
    [[maybe_unused]] const int status = ftruncate(descriptor_, 0);
}

Spool::Spool(const SketchedTable& table, const RowFeed& feed, Host& host, std::size_t working_bytes,
             Workers& workers)
    : host_(host), workers_(workers), rows_(table.schema.rows),
      shape_(table.mapper.schema(table.format), table.mapper.has_weights, 1),
      chunk_rows_(rows_per_chunk(shape_.row_bytes() + working_bytes, workers.size())),
      file_(host, rows_, shape_.row_bytes()) {
    const Phase spooling(workers.progress, "spooling");
    for (std::size_t worker = 0; worker < workers.size(); ++worker) {
        chunks_.emplace_back(shape_.data().schema, has_weights(), chunk_rows_);
    }
    try {
        fill(feed);
    } catch (const Error&) {
        file_.discard();
        throw;
    }
}

void Spool::fill(const RowFeed& feed) {
    Chunk& chunk = chunks_.front();
    std::uint64_t written = 0;
    const auto write_chunk = [&] {
        if (written + chunk.rows() > rows_) {
            refuse_changed_rows();
        }
        for_each_array(chunk, [&](std::span<std::byte> bytes, std::size_t skip) {
            file_.write(written, bytes, skip);
        });
        written += chunk.rows();
        chunk.resize(0);
    };
    feed(chunk, write_chunk);
    write_chunk();
    if (written != rows_) {
        refuse_changed_rows();
    }
}

void Spool::visit_part(std::uint64_t number, std::size_t worker,
                       const std::function<void(const Part&)>& visit) {
    const std::uint64_t first = number * chunk_rows_;
    Chunk& chunk = chunks_[worker];
    chunk.resize(std::min<std::uint64_t>(chunk_rows_, rows_ - first));
    for_each_array(chunk, [&](std::span<std::byte> bytes, std::size_t skip) {
        file_.read(first, bytes, skip);
    });
    visit({chunk.data(), first, worker});
}

void Spool::for_each(const std::function<void(const Part&)>& visit) {
    ++passes_;
    workers_.run(parts(), [&](std::size_t number, std::size_t worker) {
        visit_part(number, worker, visit);
    });
}

void Spool::for_each_in_order(const std::function<void(const Part&)>& visit) {
    ++passes_;
    for (std::uint64_t number = 0; number < parts(); ++number) {
        workers_.checkpoint();
        visit_part(number, 0, visit);
    }
}

PassAccess Spool::access(std::function<Cases(const Part&)> cases_of, bool brings_rows,
                         bool has_weights) {
    const auto run_pass = [this, cases_of = std::move(cases_of)](const HistogramRequest& request) {
        std::vector<BatchCounter> counters;
        counters.reserve(chunks_.size());
        for (const Chunk& chunk : chunks_) {
            counters.emplace_back(request, chunk, workers_);
        }
        for_each([&](const Part& part) { counters[part.worker].add(cases_of(part)); });
        std::vector<HistogramBatch> parts(counters.size());
        workers_.run(parts.size(),
                     [&](std::size_t i, std::size_t) { parts[i] = counters[i].finish(); });
        HistogramBatch counts;
        for (HistogramBatch& part : parts) {
            merge(counts, std::move(part));
        }
        return counts;
    };
    return {run_pass, &shape_, chunks_.size(), brings_rows, has_weights};
}

} // namespace dt
