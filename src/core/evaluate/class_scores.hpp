// Compares predicted classes and probabilities with the actual classes.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "core/base/workers.hpp"
#include "core/data/dictionary.hpp"
#include "core/evaluate/class_sums.hpp"
#include "core/model/decision.hpp"

namespace dt {

// Rows with the same class and the same forecast are one entry, so a tree needs memory for its
// leaves and not for the rows.
class ClassScores {
public:
    // A class that `shares` lacks has probability 0.
    void add(std::uint32_t actual, std::uint32_t predicted, std::span<const ClassWeight> shares,
             double weight);

    [[nodiscard]] ClassSums sums(std::size_t classes, const Workers& workers) const;

    // The weight of each pair of actual and predicted class that has any.
    [[nodiscard]] std::map<std::pair<std::uint32_t, std::uint32_t>, double> confusion() const;

private:
    struct Entry {
        std::uint32_t actual;
        std::uint32_t predicted;
        double weight;
        std::size_t first_share;
    };

    [[nodiscard]] std::span<const ClassWeight> shares_of(std::size_t entry) const;
    [[nodiscard]] double auc(std::span<const double> actual_weights, const Workers& workers) const;

    Dictionary keys_;
    std::vector<double> key_;
    Buffer<Entry> entries_;
    Buffer<ClassWeight> shares_;
};

} // namespace dt
