// The weight of each actual less predicted number, rounded. Parts merge in any order.
#pragma once

#include <map>

#include "core/data/exact_sum.hpp"
#include "core/data/number_loss.hpp"

namespace dt {

class Misses {
public:
    Misses() = default; // These only merge others.
    explicit Misses(const ExactSum& empty) : empty_(empty) {}

    void add(double miss, double weight);
    void merge(const Misses& other);

    // What to add to every prediction so that the pinball loss is least.
    struct Move {
        double size = 0;
        double added_loss = 0; // It is 0 or less.
    };
    [[nodiscard]] Move best_move(const NumberLoss& loss) const;

private:
    ExactSum empty_;
    std::map<double, ExactSum> weights_;
};

} // namespace dt
