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
    explicit RocCurves(std::size_t classes);

    // Notes a row's positive probability of a class. A row that is not noted has probability 0.
    void add(std::uint32_t label, double probability, bool is_actual, double weight,
             const Workers& workers);

    // Returns the mean area of the classes that have rows, given the weight of each class.
    double auc(std::span<const double> actual_weights, const Workers& workers);

private:
    struct Point {
        std::uint64_t rank;
        double positives;
        double negatives;
    };
    using Curve = Buffer<Point>;

    static double area_under(const Curve& curve, double positives, double negatives);
    void settle(const Workers& workers);
    void join_ties(int more_dropped_bits, const Workers& workers);

    std::vector<Curve> curves_;
    std::size_t most_points_;
    std::size_t points_ = 0;
    std::size_t settles_at_;
    int dropped_bits_ = 0;
};

} // namespace dt
