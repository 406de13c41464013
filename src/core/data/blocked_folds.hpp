// Folds that keep each group whole, and hold out only rows that are later than those trained on.
#pragma once

#include "core/data/blocks.hpp"

namespace dt {

// What a fold does with a row.
enum class Side : std::uint8_t { Training, HeldOut, Unused };

class BlockedFolds {
public:
    // Whether the rows have several groups or several times, which the constructor needs.
    static bool suit(const Blocks& blocks) {
        return blocks.group_count() > 1 || blocks.time_count() > 1;
    }

    // Where there are times, the folds divide about `late_share` of the rows: by group if there are
    // groups too, and otherwise in order of time. There are fewer folds if the blocks run out.
    BlockedFolds(const Blocks& blocks, std::size_t wanted, double late_share, std::uint64_t seed);

    // Gives folds for cross-validation, with the usual share.
    BlockedFolds(const Blocks& blocks, std::size_t wanted, std::uint64_t seed)
        : BlockedFolds(blocks, wanted, blocks.group_count() > 1 ? 0.25 : 0.5, seed) {}

    [[nodiscard]] std::size_t count() const { return count_; }

    // `data` may be any part of the table.
    [[nodiscard]] Buffer<Side> sides(const Dataset& data, std::size_t fold) const;

private:
    void cut_times(const Blocks& blocks, std::size_t periods, double late_share);
    void deal_groups(const Blocks& blocks, std::size_t wanted, std::uint64_t seed);

    std::optional<std::size_t> group_feature_;
    std::optional<std::size_t> time_feature_;
    std::size_t count_ = 1;
    std::vector<Code> period_bounds_; // Period i has the times from bound i up to bound i + 1.
    Buffer<std::uint32_t> fold_of_group_;
};

// Throws because a fold by both group and time leaves no rows to train on.
[[noreturn]] void refuse_empty_training();

} // namespace dt
