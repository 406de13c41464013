// Chooses among the features' best splits, and works out the winner's threshold.
#pragma once

#include <optional>
#include <span>

#include "core/grow/candidate.hpp"
#include "core/grow/policy.hpp"

namespace dt {

class SplitChoice {
public:
    explicit SplitChoice(const Policy& policy);

    // Takes the winner out of `candidates`; the earlier feature wins a tie.
    std::optional<Candidate> choose(std::span<Candidate> candidates, double tolerance) const;

    [[nodiscard]] double worth_of(const Candidate& candidate) const;

private:
    [[nodiscard]] double least_gain_allowed(std::span<const Candidate> candidates,
                                            double tolerance) const;

    const Policy* policy_;
    std::vector<bool> left_out_of_average_; // for each feature
};

} // namespace dt
