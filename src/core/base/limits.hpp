// Every stated limit. docs/security.md lists them for users.
#pragma once

#include <cstddef>
#include <cstdint>

namespace dt::limits {

constexpr std::size_t classes = 10'000;
constexpr std::size_t categories = 65'535; // with the unknown, a code fits two bytes
constexpr std::size_t features = 8'192;
constexpr std::size_t widest_row = 1'664; // PostgreSQL's
constexpr std::size_t path_keys = 8;      // of a feature in JSON
constexpr std::size_t depth = 10'000;
constexpr std::size_t nodes = 2'000'000;    // about what one jsonb value can hold
constexpr std::size_t trees = 100'000;      // a forest's trees, or the rounds of boosting
constexpr std::size_t rows = 4'000'000'000; // the rows that one process reads
constexpr std::size_t rows_of_all_shards = 50'000'000'000;
constexpr std::size_t bins = 255;                 // with the unknown, a bin fits one byte
constexpr std::size_t probabilities = 20'000'000; // the shrunk ones of all nodes and classes
constexpr std::size_t frequency_cells = 10'000'000;
constexpr std::size_t result_bytes = std::size_t{255} << 20;
constexpr std::size_t json_nesting = 16;
constexpr std::size_t document_nesting = 1'000; // LightGBM's JSON nests as deeply as its trees
constexpr std::size_t grid_combinations = 1'000;
constexpr double total_weight = 1e15;
constexpr double target_size = 1e100; // so that its square is finite
constexpr double single_size = 1e30;  // so that a sum of 32-bit values is finite

// Above either of these a table is large, and is learned from bins and counts alone.
constexpr std::uint64_t small_table_rows = 100'000;
constexpr std::uint64_t small_table_cells = 10'000'000;

constexpr bool is_large(std::uint64_t row_count, std::uint64_t feature_count) {
    return row_count > small_table_rows || row_count * feature_count > small_table_cells;
}

} // namespace dt::limits
