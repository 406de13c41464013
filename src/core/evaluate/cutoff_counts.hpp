// What a class's predictions would be at each of some cutoffs that are fixed beforehand.
#pragma once

#include <vector>

namespace dt {

class CutoffCounts {
public:
    struct Counts {
        double cutoff = 0;
        double tp = 0;
        double fp = 0;
        double fn = 0;
        double tn = 0;
    };

    // They may come in any order, and more than once.
    explicit CutoffCounts(std::vector<double> cutoffs);

    void add(double probability, bool is_actual, double weight);

    // The cutoffs ascend. Each decides as it would in a model.
    [[nodiscard]] std::vector<Counts> counts() const;

private:
    std::vector<double> cutoffs_;
    std::vector<double> least_; // the lowest probability that reaches each cutoff

    // Place i holds the weight of the rows that reach i cutoffs.
    std::vector<double> positives_;
    std::vector<double> negatives_;
};

} // namespace dt
