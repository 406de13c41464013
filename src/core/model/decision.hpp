// How class shares become one label: the class whose prediction costs least.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace dt {

struct ClassWeight {
    std::uint32_t label;
    double weight;
};

struct Decision {
    struct Cost {
        std::uint32_t actual;
        std::uint32_t predicted;
        double cost;
    };

    // Both are empty for a plain vote; otherwise there is a weight for each class.
    std::vector<double> class_weights;
    std::vector<Cost> costs; // sorted by actual, then predicted; an unlisted error costs 1

    // This class is chosen from that probability on, and never below it.
    struct Cutoff {
        std::uint32_t label;
        double probability;

        // The margin keeps rounding from deciding for a row that lies on the cutoff.
        [[nodiscard]] double least() const { return probability * (1 - 1e-12); }
    };
    std::optional<Cutoff> cutoff = {};

    [[nodiscard]] bool is_plain() const { return class_weights.empty(); }

    // `classes` are those with any weight, in ascending order. The first class wins a tie.
    [[nodiscard]] std::uint32_t choose(std::span<const ClassWeight> classes) const;

    // The class with the highest score is chosen. Its score is its weight times its worth; plus,
    // for each cost of predicting it, the actual class's weight times that cost's saving; less its
    // number times the total weight times the handicap, so that rounding cannot break a tie.
    [[nodiscard]] double worth(std::uint32_t label) const {
        return is_plain() ? 1 : class_weights[label];
    }
    [[nodiscard]] double handicap() const;
    [[nodiscard]] double saving(const Cost& cost) const {
        return class_weights[cost.actual] * (1 - cost.cost);
    }

    // The cost of a prediction for one row, or for rows with these class weights.
    [[nodiscard]] double loss(std::uint32_t actual, std::uint32_t predicted) const;
    [[nodiscard]] double loss(std::span<const ClassWeight> classes, std::uint32_t predicted) const;

    // A class's weight in the split search is the cost of an average error on it. The list is
    // empty for a plain vote.
    [[nodiscard]] std::vector<double> effective_weights() const;
};

} // namespace dt
