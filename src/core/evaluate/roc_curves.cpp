#include "core/evaluate/roc_curves.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/interrupts.hpp"
#include "core/base/radix_sort.hpp"
#include "core/data/key.hpp"
#include "core/evaluate/metric.hpp"

namespace dt {
namespace {

// A point may wait beside its like, in a buffer with room to grow, and is copied to be sorted. The
// folds of a cross-validation also have their curves at the same time.
constexpr std::size_t limit_per_point = 512;
constexpr std::size_t fewest_points_of_a_class = 256;
constexpr std::size_t points_sorted_in_cache = 16'384;

// Ranks ascend with the probability. They are as fine near 1 as near 0, so that dropping bits does
// not tie all the rows of which a model is sure.
std::uint64_t rank_of(double probability) {
    const Key of_one = 2 * key_of(0.5);
    return probability <= 0.5 ? key_of(probability)
           : probability <= 1 ? of_one - key_of(1 - probability)
                              : unsigned_key(key_of(probability));
}

} // namespace

RocCurves::RocCurves(std::size_t classes, std::size_t most_points)
    : curves_(classes),
      most_points_(std::max(std::min(most_points, memory::limit() / limit_per_point),
                            fewest_points_of_a_class * classes)),
      settles_at_(std::min(most_points_, points_sorted_in_cache)) {}

void RocCurves::add(std::uint32_t label, double probability, bool is_actual, double weight,
                    const Workers& workers) {
    curves_[label].push_back({rank_of(probability) >> dropped_bits_, probability,
                              is_actual ? weight : 0, is_actual ? 0 : weight});
    if (++points_ >= settles_at_) {
        settle(workers);
    }
}

void RocCurves::settle(const Workers& workers) {
    Curve spare;
    for (Curve& curve : curves_) {
        radix_sort(
            curve, spare, [](const Point& point) { return point.rank; }, workers);
    }
    join_ties(0, workers);
    while (points_ > most_points_) {
        join_ties(1, workers);
    }
    settles_at_ = std::max(settles_at_, 2 * points_);
}

void RocCurves::join_ties(int more_dropped_bits, const Workers& workers) {
    dropped_bits_ += more_dropped_bits;
    points_ = 0;
    for (Curve& curve : curves_) {
        workers.checkpoint();
        check_interrupts(); // A job with one thread runs on the host's.
        std::size_t kept = 0;
        for (Point point : curve) {
            point.rank >>= more_dropped_bits;
            if (kept > 0 && curve[kept - 1].rank == point.rank) {
                curve[kept - 1].probability =
                    std::min(curve[kept - 1].probability, point.probability);
                curve[kept - 1].positives += point.positives;
                curve[kept - 1].negatives += point.negatives;
            } else {
                curve[kept++] = point;
            }
        }
        curve.resize(kept);
        points_ += kept;
    }
}

const RocCurves::Curve& RocCurves::curve(std::uint32_t label, const Workers& workers) {
    settle(workers);
    return curves_[label];
}

// The AUC is the chance that a row of the class outranks a row of another, a tie counting half.
RocCurves::Areas RocCurves::areas_under(const Curve& curve, double positives, double negatives) {
    double positives_above = 0;
    double negatives_above = 0;
    double wins = 0;
    double precision = 0;
    const auto add_tied = [&](double tied_positives, double tied_negatives) {
        wins += tied_negatives / negatives * ((positives_above + tied_positives / 2) / positives);
        positives_above += tied_positives;
        negatives_above += tied_negatives;
        precision +=
            tied_positives / positives * (positives_above / (positives_above + negatives_above));
    };
    for (auto point = curve.rbegin(); point != curve.rend(); ++point) {
        add_tied(point->positives, point->negatives);
    }
    add_tied(positives - positives_above, negatives - negatives_above);
    return {std::clamp(wins, 0.0, 1.0), std::clamp(precision, 0.0, 1.0)};
}

RocCurves::Areas RocCurves::areas(std::span<const double> actual_weights, std::uint32_t positive,
                                  const Workers& workers) {
    settle(workers);
    curves_.resize(actual_weights.size());
    Moments auc;
    Moments precision;
    for (std::size_t label = 0; label < curves_.size(); ++label) {
        workers.checkpoint();
        const auto sum = [](auto weights) {
            return std::accumulate(weights.begin(), weights.end(), 0.0);
        };
        const double others =
            sum(actual_weights.first(label)) + sum(actual_weights.subspan(label + 1));
        if (actual_weights[label] > 0 && others > 0) {
            const Areas own = areas_under(curves_[label], actual_weights[label], others);
            auc.add(curves_.size() != 2 || label == 1 ? own.auc : undefined);
            precision.add(curves_.size() != 2 || label == positive ? own.average_precision
                                                                   : undefined);
        }
    }
    return {auc.average(), precision.average()};
}

} // namespace dt
