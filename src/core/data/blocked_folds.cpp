#include "core/data/blocked_folds.hpp"

#include <numeric>
#include <queue>

#include "core/base/random.hpp"

namespace dt {

BlockedFolds::BlockedFolds(const Blocks& blocks, std::size_t wanted, double late_share,
                           std::uint64_t seed)
    : group_feature_(blocks.group_count() > 1 ? blocks.group_feature : std::nullopt),
      time_feature_(blocks.time_count() > 1 ? blocks.time_feature : std::nullopt) {
    if (time_feature_) {
        count_ = group_feature_ ? 1 : std::min(wanted, blocks.time_count() - 1);
        cut_times(blocks, count_, late_share);
    }
    if (group_feature_) {
        deal_groups(blocks, wanted, seed);
    }
}

// The periods are cut from the latest time back. Each takes one time at least, and leaves one for
// every earlier period and for the first training.
void BlockedFolds::cut_times(const Blocks& blocks, std::size_t periods, double late_share) {
    const Buffer<std::uint64_t>& rows = blocks.time_rows;
    const double each = late_share * static_cast<double>(std::reduce(rows.begin(), rows.end())) /
                        static_cast<double>(periods);
    period_bounds_.assign(periods + 1, static_cast<Code>(rows.size()));
    Code time = period_bounds_.back();
    std::size_t times_left = blocks.time_count();
    double taken = 0;
    for (std::size_t period = periods; period-- > 0; period_bounds_[period] = time) {
        const double goal = each * static_cast<double>(periods - period);
        for (bool is_empty = true; times_left > period + 1; --time) {
            const auto next = static_cast<double>(rows[time - 1]);
            if (!is_empty && taken + next / 2 > goal) {
                break;
            }
            taken += next;
            is_empty = is_empty && next == 0;
            times_left -= next > 0 ? 1 : 0;
        }
    }
}

// Each group goes to the fold with the fewest rows so far. Groups that can be scored come first, so
// that every fold gets one, and of those the large ones. The rest come by tenths of their mean
// outcome, which stratifies the folds.
void BlockedFolds::deal_groups(const Blocks& blocks, std::size_t wanted, std::uint64_t seed) {
    const Buffer<Blocks::Group>& groups = blocks.groups;
    const auto can_be_scored = [&](Code group) {
        return !time_feature_ || groups[group].latest >= period_bounds_.front();
    };
    Buffer<Code> order;
    std::uint64_t rows = 0;
    for (Code group = 0; group < groups.size(); ++group) {
        if (groups[group].rows > 0) {
            order.push_back(group);
            rows += groups[group].rows;
        }
    }
    count_ = std::min<std::size_t>(wanted, std::ranges::count_if(order, can_be_scored));

    std::ranges::sort(order, {}, [&](Code group) {
        return std::pair(static_cast<double>(groups[group].outcomes) /
                             static_cast<double>(groups[group].rows),
                         draw(seed, group));
    });
    Buffer<std::uint8_t> tenths(groups.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        tenths[order[i]] = static_cast<std::uint8_t>(10 * i / order.size());
    }
    std::ranges::sort(order, {}, [&](Code group) {
        const std::uint64_t quarters_of_a_fold = 4 * count_ * groups[group].rows / rows;
        return std::tuple(!can_be_scored(group), ~quarters_of_a_fold, tenths[group],
                          draw(seed, group, 1));
    });

    // The groups that cannot be scored are in no fold, so every fold trains on them.
    fold_of_group_.assign(groups.size(), UINT32_MAX);
    using Load = std::pair<std::uint64_t, std::uint32_t>;
    std::priority_queue<Load, Buffer<Load>, std::greater<>> loads;
    for (std::uint32_t fold = 0; fold < count_; ++fold) {
        loads.emplace(0, fold);
    }
    for (std::size_t i = 0; i < order.size() && can_be_scored(order[i]); ++i) {
        const auto [load, fold] = loads.top();
        loads.pop();
        loads.emplace(load + groups[order[i]].rows, fold);
        fold_of_group_[order[i]] = fold;
    }
}

Buffer<Side> BlockedFolds::sides(const Dataset& data, std::size_t fold) const {
    const std::size_t period = group_feature_ ? 0 : fold;
    Buffer<Side> sides(data.schema.rows);
    for (Row row = 0; row < sides.size(); ++row) {
        bool may_train = true;
        bool may_score = true;
        if (group_feature_) {
            may_score = fold_of_group_[data.columns[*group_feature_][row]] == fold;
            may_train = !may_score;
        }
        if (time_feature_) {
            const Code time = data.columns[*time_feature_][row];
            may_train = may_train && time < period_bounds_[period];
            may_score =
                may_score && time >= period_bounds_[period] && time < period_bounds_[period + 1];
        }
        sides[row] = may_train ? Side::Training : may_score ? Side::HeldOut : Side::Unused;
    }
    return sides;
}

void refuse_empty_training() {
    throw Error(Fault::NoData,
                "a fold's groups have all of the earlier rows, so none is left to train on",
                R"(Use more groups or a longer time, or leave out "group" or "time".)");
}

} // namespace dt
