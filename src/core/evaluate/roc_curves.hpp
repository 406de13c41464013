// The ROC curve of each class against the rest, in bounded memory.
#pragma once

#include <span>
#include <vector>

#include "core/base/memory.hpp"
#include "core/base/workers.hpp"

namespace dt {

// Rows with one probability are one point. If there are too many points, the fewest low bits of the
// probabilities are dropped that leave few enough, so the order of the rows leaves no trace.
class RocCurves {
public:
    struct Point {
        std::uint64_t rank;
        double probability; // the lowest of its rows'
        double positives;
        double negatives;
    };
    using Curve = Buffer<Point>;

    // The memory limit may allow fewer points than `most_points`.
    explicit RocCurves(std::size_t classes, std::size_t most_points = SIZE_MAX);

    // Notes a row's probability of a class. A row that is not noted has probability 0.
    void add(std::uint32_t label, double probability, bool is_actual, double weight,
             const Workers& workers);

    // The points ascend.
    const Curve& curve(std::uint32_t label, const Workers& workers);

    struct Areas {
        double auc;
        double average_precision;
    };
    // Returns the means over the classes that have rows, given the weight of each class. Of two
    // classes, only the positive one counts.
    Areas areas(std::span<const double> actual_weights, std::uint32_t positive,
                const Workers& workers);

private:
    static Areas areas_under(const Curve& curve, double positives, double negatives);
    void settle(const Workers& workers);
    void join_ties(int more_dropped_bits, const Workers& workers);

    std::vector<Curve> curves_;
    std::size_t most_points_;
    std::size_t points_ = 0;
    std::size_t settles_at_;
    int dropped_bits_ = 0;
};

} // namespace dt
