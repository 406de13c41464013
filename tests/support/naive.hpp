// The textbook formulas, sharing no code with the scorer.
#pragma once

#include <cmath>
#include <vector>

#include "core/model/decision.hpp"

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
    double layout = 0;
    for (const Counts& branch : branches) {
        for (std::size_t label = 0; label < sums.size(); ++label) {
            const double expected = total(branch) * sums[label] / total(sums);
            layout += expected > 0 ? std::pow(branch[label] - expected, 2) / expected : 0;
        }
    }
    return layout;
}

// Of weighted numbers, by West's updates.
struct Moments {
    void add(double number, double more) {
        const double step = number - mean;
        weight += more;
        mean += step * (more / weight);
        squared_error += more * step * (number - mean);
    }

    double weight = 0;
    double mean = 0;
    double squared_error = 0;
};

// What predicting each class would lose.
inline std::vector<double> expected_costs(const Decision& decision, const Counts& counts) {
    std::vector<double> losses(counts.size());
    for (std::size_t predicted = 0; predicted < counts.size(); ++predicted) {
        for (std::size_t actual = 0; actual < counts.size(); ++actual) {
            double cost = actual == predicted ? 0 : 1;
            for (const Decision::Cost& given : decision.costs) {
                cost = given.actual == actual && given.predicted == predicted ? given.cost : cost;
            }
            const double weight = decision.is_plain() ? 1 : decision.class_weights[actual];
            losses[predicted] += counts[actual] * weight * cost;
        }
    }
    return losses;
}

} // namespace dt::support::naive
