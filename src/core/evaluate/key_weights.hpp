// The weight of each range of keys, in bounded memory. Unlike a RangeWeigher, it need not know the
// total weight beforehand.
#pragma once

#include <span>

#include "core/data/key_summary.hpp"

namespace dt {

class KeyWeights {
public:
    void add(Key key, double weight, const Workers& workers) {
        weights_[summary_.add(key)] += weight;
        if (summary_.is_full()) {
            const Buffer<KeySummary::Id> new_ids = summary_.make_room(workers);
            weights_ = renumbered(new_ids, summary_.ids());
        }
    }

    struct Settled {
        Buffer<KeyRange> ranges; // ascending
        Buffer<double> weights;
    };
    [[nodiscard]] Settled settled(const Workers& workers) const {
        KeySummary::Settled keys = summary_.settled(workers);
        Buffer<double> weights = renumbered(keys.numbers, keys.ranges.size() + 1);
        weights.erase(weights.begin());
        return {std::move(keys.ranges), std::move(weights)};
    }

private:
    [[nodiscard]] Buffer<double> renumbered(std::span<const KeySummary::Id> new_ids,
                                            std::size_t ids) const {
        Buffer<double> moved(ids, 0);
        for (std::size_t id = 0; id < weights_.size(); ++id) {
            moved[new_ids[id]] += weights_[id];
        }
        return moved;
    }

    KeySummary summary_;
    Buffer<double> weights_ = Buffer<double>(summary_.ids(), 0); // by id
};

} // namespace dt
