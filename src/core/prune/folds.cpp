#include "core/prune/folds.hpp"

#include "core/data/row_hash.hpp"

namespace dt {

Folds::Folds(const Dataset& data, std::size_t count, std::uint64_t seed, const Workers& workers)
    : data_(&data), count_(count), one_(data.schema.weights.one()),
      keeps_rows_whole_(
          std::ranges::any_of(data.weights, [this](Amount weight) { return weight % one_ != 0; })),
      entries_(data.schema.rows) {
    for (Row row = 0; row < entries_.size(); ++row) {
        workers.checkpoint();
        entries_[row] = {row_hash(data, row, seed), data.weight(row), row};
    }
    Buffer<Entry> spare;
    radix_sort(
        entries_, spare, [](const Entry& entry) { return entry.hash; }, workers);
    for (auto first = entries_.begin(); first != entries_.end();) {
        const auto end = std::find_if(first, entries_.end(),
                                      [&](const Entry& e) { return e.hash != first->hash; });
        std::ranges::sort(first, end, {}, &Entry::weight);
        first = end;
    }
    if (const Blocks blocks(data); BlockedFolds::suit(blocks)) {
        count_ = blocked_.emplace(blocks, count, seed).count();
    }
}

// The rows' weights lie end to end in the order of their hashes. Each unit of weight goes to the
// next fold in turn, which also keeps the folds' sizes equal.
Buffer<Folds::Part> Folds::inside(std::size_t fold) const {
    const Amount round = one_ * static_cast<Amount>(count_);
    const Amount start = one_ * static_cast<Amount>(fold);
    const auto dealt_before = [&](Amount position) {
        return position / round * one_ + std::clamp<Amount>(position % round - start, 0, one_);
    };
    Buffer<Part> parts;
    if (blocked_) {
        const Buffer<Side> sides = blocked_->sides(*data_, fold);
        for (const Entry& entry : entries_) {
            if (sides[entry.row] == Side::HeldOut) {
                parts.push_back({entry.row, entry.weight});
            }
        }
        return parts;
    }
    if (keeps_rows_whole_) {
        for (std::size_t i = fold; i < entries_.size(); i += count_) {
            parts.push_back({entries_[i].row, entries_[i].weight});
        }
        return parts;
    }
    Amount position = 0;
    for (const Entry& entry : entries_) {
        const Amount weight = dealt_before(position + entry.weight) - dealt_before(position);
        position += entry.weight;
        if (weight > 0) {
            parts.push_back({entry.row, weight});
        }
    }
    return parts;
}

Buffer<Amount> Folds::outside(std::size_t fold) const {
    Buffer<Amount> weights(entries_.size());
    for (const Entry& entry : entries_) {
        weights[entry.row] = entry.weight;
    }
    if (blocked_) {
        for (Row row = 0; const Side side : blocked_->sides(*data_, fold)) {
            weights[row++] *= side == Side::Training ? 1 : 0;
        }
        return weights;
    }
    for (const Part& part : inside(fold)) {
        weights[part.row] -= part.weight;
    }
    return weights;
}

} // namespace dt
