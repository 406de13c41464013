// How class shares become one label: the class whose prediction costs least.
#pragma once

#include <cstdint>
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

    // Both empty for a plain vote; otherwise there is a weight for each class.
    std::vector<double> class_weights;
    std::vector<Cost> costs; // by actual, then predicted; any other error costs 1

    [[nodiscard]] bool is_plain() const { return class_weights.empty(); }

    // Given the classes with any weight, in ascending order. The first class wins a tie.
    [[nodiscard]] std::uint32_t choose(std::span<const ClassWeight> classes) const;

    // Of one row, or of rows with these weights.
    [[nodiscard]] double loss(std::uint32_t actual, std::uint32_t predicted) const;
    [[nodiscard]] double loss(std::span<const ClassWeight> classes, std::uint32_t predicted) const;

    // What an average error on each class loses, which is how much its rows steer the splits.
    // Empty for a plain vote.
    [[nodiscard]] std::vector<double> stakes() const;
};

} // namespace dt
