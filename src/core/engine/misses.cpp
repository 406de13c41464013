#include "core/engine/misses.hpp"

#include "core/model/summaries.hpp"

namespace dt {

void Misses::add(double miss, double weight) {
    constexpr int fraction_bits = 8;
    weights_.try_emplace(position_of_number(miss, 0, fraction_bits), empty_)
        .first->second.add(weight);
}

void Misses::merge(const Misses& other) {
    for (const auto& [miss, weight] : other.weights_) {
        if (const auto [own, is_new] = weights_.try_emplace(miss, weight); !is_new) {
            own->second.merge(weight);
        }
    }
}

Misses::Move Misses::best_move(const NumberLoss& loss) const {
    double total = 0;
    for (const auto& [miss, weight] : weights_) {
        total += weight.value();
    }
    if (total <= 0) {
        return {};
    }
    std::vector<WeightedPosition> shares;
    shares.reserve(weights_.size());
    for (const auto& [miss, weight] : weights_) {
        shares.push_back({miss, weight.value() / total});
    }
    Move move{quantile_of(shares, loss.parameter)};
    for (const auto& [miss, share] : shares) {
        move.added_loss += total * share * (loss.of(miss, move.size) - loss.of(miss, 0));
    }
    return move;
}

} // namespace dt
