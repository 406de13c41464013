// The ways to get all of a sketched table's rows, binned: by a scan, from its shards or from
// memory.
#pragma once

#include "core/engine/host.hpp"
#include "core/engine/passes/sketched_table.hpp"

namespace dt {

// Adds every row to the chunk. Whenever that is full, `empty_chunk` must empty it, or throw.
using RowFeed = std::function<void(Chunk& chunk, const std::function<void()>& empty_chunk)>;

// The arguments of each must outlive the feed.
RowFeed rows_by_scan(const SketchedTable& table, Host& host);

// The feed throws Fault::MemoryLimit if the answers would be too large, or too many to be worth
// their scans. `largest_shard` is in rows, and `passes` counts those that it makes.
RowFeed rows_from_shards(const SketchedTable& table, Host& host, std::uint64_t largest_shard,
                         std::size_t& passes);

// The feed serves once, and then frees the rows.
RowFeed rows_from_memory(std::optional<Chunk>& rows);

} // namespace dt
