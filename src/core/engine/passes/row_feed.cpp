#include "core/engine/passes/row_feed.hpp"

#include "core/base/interrupts.hpp"

namespace dt {
namespace {

// An error in a host's callback would end the statement. It is kept until the host has returned, so
// that the training can try another way.
class DeferredError {
public:
    // Returns false, and does no more work, once there is an error.
    template <class Work>
    bool guard(Work work) {
        try {
            if (!error_) {
                work();
            }
        } catch (const Error& error) {
            if (error.fault() == Fault::Cancelled) {
                throw;
            }
            error_ = std::current_exception();
        }
        return !error_;
    }

    void rethrow() const {
        if (error_) {
            std::rethrow_exception(error_);
        }
    }

private:
    std::exception_ptr error_;
};

[[noreturn]] void refuse_slices() {
    throw Error(Fault::MemoryLimit,
                "the binned rows of a shard do not fit in decision_tree.memory_limit",
                "Raise it, here and on the shards.");
}

RowSlice first_slice(std::uint64_t bytes_of_largest_shard, std::size_t processes) {
    // An answer is held as it arrives, as text, decoded and unpacked.
    constexpr std::size_t copies = 4;
    constexpr std::size_t largest_slice = 200'000'000;
    // Each slice takes a scan on all shards at once, where streaming is one process's work.
    constexpr std::size_t most_slices_per_process = 16;
    const std::size_t bytes =
        std::clamp<std::size_t>(memory::available() / copies / (processes + 1), 1, largest_slice);
    const std::uint64_t count = bytes_of_largest_shard / bytes + 1;
    if (count > most_slices_per_process * processes) {
        refuse_slices();
    }
    return {0, count, bytes + bytes / 2}; // Slices are not quite even.
}

// Shards may have no snapshot across passes, so their rows must add up to what the sketch found.
class Audit {
public:
    explicit Audit(const SketchedTable& table)
        : table_(table), class_weights_(table.schema.target.classes.size(), 0) {}

    void add(const Dataset& data) {
        rows_ += data.schema.rows;
        require_unchanged(rows_ <= table_.schema.rows);
        totals_.add(data);
        for (Row row = 0; row < data.schema.rows; ++row) {
            weight_ = sound_sum(weight_, data.weight(row));
            if (!data.labels.empty()) {
                class_weights_[data.labels[row]] += data.weight(row);
            }
        }
    }

    void finish() const {
        require_unchanged(rows_ == table_.schema.rows && weight_ == table_.schema.total_weight &&
                          std::ranges::all_of(table_.classes.sums, [&](const Entry& sum) {
                              return class_weights_[sum.statistic] == sum.amount;
                          }));
    }

private:
    const SketchedTable& table_;
    RowTotals totals_;
    std::uint64_t rows_ = 0;
    Amount weight_ = 0;
    Buffer<Amount> class_weights_;
};

} // namespace

RowFeed rows_by_scan(const SketchedTable& table, Host& host) {
    return [&](Chunk& chunk, const std::function<void()>& empty_chunk) {
        RowFilter filter(table.format.roles());
        DeferredError error;
        host.scan(
            [&](std::span<ColumnBatch> all, Workers&) {
                return error.guard([&] {
                    std::vector<ColumnBatch> batch = table.format.columns_of(all);
                    filter.apply(batch);
                    table.format.derive_features(batch);
                    table.mapper.append(table.format, batch, chunk, empty_chunk);
                });
            },
            false);
        error.rethrow();
    };
}

RowFeed rows_from_shards(const SketchedTable& table, Host& host, std::uint64_t largest_shard,
                         std::size_t& passes) {
    return [&, largest_shard](Chunk& chunk, const std::function<void()>& empty_chunk) {
        constexpr std::size_t rows_binned_at_once = 256;
        Audit audit(table);
        DeferredError error;
        const auto audit_and_empty = [&] {
            audit.add(chunk.data());
            empty_chunk();
        };
        const auto take = [&](std::string_view answer) {
            error.guard([&] {
                const BinnedRows rows = from_wire<Answer>(answer).binned;
                require_unchanged(rows.state != BinnedRows::State::Changed);
                if (rows.state != BinnedRows::State::Whole) {
                    refuse_slices();
                }
                rows.unload(chunk, audit_and_empty);
            });
        };
        for (RowSlice slice =
                 first_slice(largest_shard * chunk.row_bytes(), host.access().processes);
             slice.number < slice.count; ++slice.number) {
            ++passes;
            const Bytes request = to_wire(
                Request{table.format, {}, table.mapper, rows_binned_at_once, {}, {}, slice});
            host.run_pass(view_of(request), table.format.places, take);
            error.rethrow();
        }
        audit.add(chunk.data());
        audit.finish();
    };
}

RowFeed rows_from_memory(std::optional<Chunk>& rows) {
    return [&](Chunk& chunk, const std::function<void()>& empty_chunk) {
        const Chunk& all = rows.value();
        for (std::size_t done = 0; done < all.rows();) {
            check_interrupts();
            const std::size_t first = chunk.rows();
            const std::size_t count = std::min(all.rows() - done, chunk.room());
            chunk.resize(first + count);
            for (std::size_t i = 0; i < all.arrays().size(); ++i) {
                const auto [start, width] = all.arrays()[i];
                std::copy_n(start + done * width, count * width,
                            chunk.arrays()[i].start + first * width);
            }
            done += count;
            if (chunk.room() == 0) {
                empty_chunk();
            }
        }
        rows.reset();
    };
}

} // namespace dt
