#include "core/evaluate/fold_plan.hpp"

#include "core/base/text.hpp"
#include "core/evaluate/stratified_folds.hpp"

namespace dt {
namespace {

[[noreturn]] void refuse_folds(std::size_t folds, std::size_t most, const Blocks& blocks,
                               const Schema& schema) {
    const Domain& domain =
        schema.domains[blocks.group_feature ? *blocks.group_feature : blocks.time_feature.value()];
    const std::string need =
        blocks.group_feature ? "Each fold needs a group. "
                             : "Each fold needs a time, and the first an earlier one to train on. ";
    throw Error(Fault::InvalidArgument,
                concat("folds is ", folds, ", but ", domain.feature.option(), " column ",
                       in_quotes(domain.feature.name), " has only ",
                       blocks.group_feature ? most : domain.levels,
                       blocks.group_feature && most == 1 ? " value" : " values",
                       blocks.group_feature && blocks.time_feature ? " in the latest rows" : ""),
                need + (most >= 2 ? concat("Pass folds => ", most, ", or fewer.")
                                  : "Use a source with more of them."));
}

} // namespace

FoldPlan::FoldPlan(const SavedRows& rows, std::size_t folds, std::uint64_t seed, Workers& workers) {
    if (std::ranges::all_of(rows.roles().features, [](const FeatureRole& role) {
            return role.feature.use == Feature::Use::Splits;
        })) {
        fold_of_row_ = stratified_folds(rows, folds, seed, workers);
        return;
    }
    blocks_ = rows.blocks(workers);
    check_blocks(blocks_.schema);
    const Blocks blocks(blocks_);
    if (const std::size_t count = blocked_.emplace(blocks, folds, seed).count(); count < folds) {
        refuse_folds(folds, count, blocks, blocks_.schema);
    }
}

Buffer<Side> FoldPlan::sides(std::size_t fold) const {
    if (blocked_) {
        return blocked_->sides(blocks_, fold);
    }
    Buffer<Side> sides(fold_of_row_.size());
    std::ranges::transform(fold_of_row_, sides.begin(), [&](std::uint32_t own) {
        return own == fold ? Side::HeldOut : Side::Training;
    });
    return sides;
}

} // namespace dt
