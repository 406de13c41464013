// Empirical Bayes for a column of many categories.
//
// The categories' means differ by their true effects and by noise. What they vary beyond the noise
// shows how large the effects are, and so how far each mean should be shrunk. Shrunk means predict
// new rows however they were selected, which raw means do not.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace dt {

struct CategorySum {
    double weight;
    double sum;
};

// The target's noise for one unit of weight.
struct Noise {
    double variance;
    double fourth_cumulant;
    // The effects must exceed this multiple of the noise by so many standard deviations.
    double inflation = 1;
    double deviations = 0;
    bool includes_effects = true; // The variance was measured around the mean of all categories.
};

// A category's mean is shrunk as if it had this much more weight, at the centre.
struct Prior {
    double weight;
    double centre;

    [[nodiscard]] double shrunk_mean(CategorySum category) const {
        return (category.sum + weight * centre) / (category.weight + weight);
    }
};

// Returns nothing if the categories differ as noise does.
std::optional<Prior> estimate_prior(std::span<const CategorySum> categories, Noise noise);

// Each category's sort key, and its position among the categories.
using SortedCategories = std::vector<std::pair<double, std::uint32_t>>;

// Also writes the reliability of the first category of the order, of the first two, and so on. That
// is the share which shrinking leaves of the gap between their raw mean and that of the others.
void order_by_shrunk_means(std::span<const CategorySum> categories, Prior prior,
                           SortedCategories& order, std::span<double> reliabilities);

} // namespace dt
