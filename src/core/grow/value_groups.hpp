// A histogram's values gathered into groups, for the searches that merge categories.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/grow/split.hpp"
#include "core/histogram/scorer.hpp"

namespace dt {

struct ValueGroup {
    std::vector<Code> values;
    Sums sums;
    Amount weight = 0;
    Amount rows = 0; // the weight without class weights

    void absorb(const ValueGroup& other);
};

using ValueGroups = std::vector<ValueGroup>;

// A group for each value, ascending.
ValueGroups single_values(Entries histogram, const Scorer& scorer);

// Pools all but the heaviest groups into one, since merging costs the cube of their number.
void pool_light_groups(ValueGroups& groups);

// Each group becomes one value of the histogram, or one branch of the split.
Histogram histogram_of_groups(const ValueGroups& groups);
Split split_of_groups(const ValueGroups& groups);

// Groups that are merged pair by pair, with a score for each pair that is worked out only once.
template <class Score>
class PairedGroups {
public:
    using ScorePair = std::function<Score(const ValueGroup&, const ValueGroup&)>;

    PairedGroups(ValueGroups start, ScorePair score_pair)
        : groups_(std::move(start)), score_pair_(std::move(score_pair)) {
        for (std::size_t second = 0; second < groups_.size(); ++second) {
            scores_.emplace_back(second);
        }
    }

    [[nodiscard]] const ValueGroups& groups() const { return groups_; }
    [[nodiscard]] std::size_t size() const { return groups_.size(); }

    // `first` must be the lower.
    const Score& score(std::size_t first, std::size_t second) {
        std::optional<Score>& score = scores_[second][first];
        return score ? *score : score.emplace(score_pair_(groups_[first], groups_[second]));
    }

    void merge(std::size_t first, std::size_t second) {
        const auto gone = static_cast<std::ptrdiff_t>(second);
        groups_[first].absorb(groups_[second]);
        groups_.erase(groups_.begin() + gone);
        scores_.erase(scores_.begin() + gone);
        std::fill(scores_[first].begin(), scores_[first].end(), std::nullopt);
        for (std::size_t later = first + 1; later < size(); ++later) {
            scores_[later][first].reset();
            if (later >= second) {
                scores_[later].erase(scores_[later].begin() + gone);
            }
        }
    }

private:
    ValueGroups groups_;
    ScorePair score_pair_;
    std::vector<std::vector<std::optional<Score>>> scores_;
};

} // namespace dt
