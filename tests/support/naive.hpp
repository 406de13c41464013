// The textbook formulas, sharing no code with the scorer.
#pragma once

#include <cmath>
#include <vector>

namespace dt::support::naive {

using Counts = std::vector<double>; // for each class

inline double total(const Counts& counts) {
    double sum = 0;
    for (const double count : counts) {
        sum += count;
    }
    return sum;
}

inline double entropy(const Counts& counts) {
    const double all = total(counts);
    double bits = 0;
    for (const double count : counts) {
        bits -= count > 0 ? count / all * std::log2(count / all) : 0;
    }
    return bits;
}

inline double gini(const Counts& counts) {
    const double all = total(counts);
    double impurity = 0;
    for (const double count : counts) {
        impurity += count > 0 ? count / all * (1 - count / all) : 0;
    }
    return impurity;
}

inline Counts class_sums(const std::vector<Counts>& branches) {
    Counts sums(branches.empty() ? 0 : branches.front().size());
    for (const Counts& branch : branches) {
        for (std::size_t label = 0; label < branch.size(); ++label) {
            sums[label] += branch[label];
        }
    }
    return sums;
}

// On the known values, times their share of the weight.
inline double gain(double (*impurity)(const Counts&), const std::vector<Counts>& branches,
                   double unknown) {
    const Counts known = class_sums(branches);
    double saved = total(known) * impurity(known);
    for (const Counts& branch : branches) {
        saved -= total(branch) * impurity(branch);
    }
    return saved / (total(known) + unknown);
}

inline double split_info(const std::vector<Counts>& branches, double unknown) {
    Counts sizes{unknown};
    for (const Counts& branch : branches) {
        sizes.push_back(total(branch));
    }
    return entropy(sizes);
}

inline double chi_square(const std::vector<Counts>& branches) {
    const Counts sums = class_sums(branches);
    double statistic = 0;
    for (const Counts& branch : branches) {
        for (std::size_t label = 0; label < sums.size(); ++label) {
            const double expected = total(branch) * sums[label] / total(sums);
            statistic += expected > 0 ? std::pow(branch[label] - expected, 2) / expected : 0;
        }
    }
    return statistic;
}

} // namespace dt::support::naive
