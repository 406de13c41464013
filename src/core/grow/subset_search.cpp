#include "core/grow/subset_search.hpp"

#include <bit>

namespace dt {
namespace {

constexpr std::size_t most_tried_in_full = 10;
constexpr int power_iterations = 4;

template <class Sweep>
void move(Sweep& sweep, Entries entries, bool low) {
    for (const Entry& entry : entries) {
        sweep.move_low({entry.value, entry.statistic, low ? entry.amount : -entry.amount});
    }
}

} // namespace

Candidate SubsetSearch::best(const SplitHistogram& histogram, FeatureId feature, Scorer& scorer,
                             const Policy& policy, GainScale scale) {
    design_effect_ = policy.design_effect(feature);
    categories_.clear();
    for (Entries rest = histogram.known; !rest.empty();) {
        const Entries entries = take_value(rest);
        categories_.push_back({entries, static_cast<double>(scorer.weight(entries)), false});
    }
    const double node_weight = scorer.unit().real(histogram.total_weight);
    least_ = policy.min_leaf;
    margin_ = scale.tolerance * node_weight;
    const bool has_many = policy.shrinks_categories &&
                          policy.schema.domains[feature].has_many_categories() &&
                          categories_.size() > most_only_tried_alone;
    to_beat_ = policy.takes_zero_gain && !has_many ? -HUGE_VAL : margin_;
    best_low_ = 0;
    price_subsets(scale.price_of_bit);
    direction_.resize(policy.layout.statistics);
    next_direction_.resize(direction_.size());

    const bool has_exact_order = scorer.is_variance() || histogram.known_sums.size() <= 2;
    const auto try_all_in_order = [&](auto& sweep) { try_in_order(sweep); };
    if (has_many && scale.price_of_bit == 0) {
        // Without a charge for naming it, some subset of many categories would always win.
        scorer.sweep(histogram.known_sums, [&](auto& sweep) { try_each_alone(sweep); });
    } else if (!has_exact_order && categories_.size() <= most_tried_in_full) {
        scorer.sweep(histogram.known_sums, [&](auto& sweep) { try_every_subset(sweep); });
    } else {
        // Where splits are charged for, one category alone is cheap to name and may win on that.
        if (!has_exact_order || scale.price_of_bit > 0) {
            scorer.sweep(histogram.known_sums, [&](auto& sweep) { try_each_alone(sweep); });
        }
        find_direction(histogram, scorer);
        sort_along_direction();
        scorer.sweep(histogram.known_sums, try_all_in_order);
    }
    if (has_many && sort_by_shrunk_means(histogram, scorer, policy, scale)) {
        scorer.sweep(histogram.known_sums, try_all_in_order);
    }

    Candidate candidate;
    candidate.usable = best_low_ > 0;
    if (candidate.usable) {
        candidate.score = scorer.score(best_saving_, best_low_, histogram.known_weight - best_low_,
                                       histogram.total_weight);
        candidate.merit = candidate.score.gain - best_charge_ / node_weight;
        candidate.reliability = best_reliability_;
        candidate.prior = best_reliability_ < 1 ? prior : std::nullopt;
        candidate.split = best_split(scorer, policy);
        if (policy.options.algorithm == Algorithm::Forest) {
            candidate.score.gain *= best_reliability_ * best_reliability_; // Importance goes by it.
        }
    }
    return candidate;
}

// A subset is named by its size, then by which of that size it is.
void SubsetSearch::price_subsets(double price_of_bit) {
    const std::size_t count = categories_.size();
    charges_.assign(count, 0);
    reliabilities_.assign(count, 1);
    const std::size_t sizes = count / 2;
    double bits = price_of_bit > 0 ? std::log2(static_cast<double>(sizes)) : 0;
    for (std::size_t size = 1; size <= sizes && price_of_bit > 0; ++size) {
        bits += std::log2(static_cast<double>(count - size + 1) / static_cast<double>(size));
        charges_[size] = charges_[count - size] =
            price_of_bit * (2 * size == count ? bits - 1 : bits);
    }
}

template <class Sweep>
bool SubsetSearch::improves(const Sweep& sweep, std::size_t low_count) {
    if (sweep.low_rows() < least_ || sweep.high_rows() < least_) {
        return false;
    }
    const double saving = sweep.saving();
    const double reliability = reliabilities_[low_count];
    const double charge =
        charges_[low_count] + (reliability < 1 ? saving * (1 - reliability * reliability) : 0);
    if (!(saving - charge > to_beat_)) {
        return false;
    }
    best_saving_ = saving;
    best_charge_ = charge;
    best_reliability_ = reliability;
    best_low_ = sweep.low_weight();
    to_beat_ = saving - best_charge_ + margin_;
    return true;
}

// The subsets come in Gray code, so each step moves one category. The last always stays high.
template <class Sweep>
void SubsetSearch::try_every_subset(Sweep& sweep) {
    unsigned subset = 0;
    unsigned best = 0;
    std::size_t size = 0;
    for (unsigned step = 1; step < 1U << (categories_.size() - 1); ++step) {
        const int moved = std::countr_zero(step);
        subset ^= 1U << moved;
        const bool low = (subset >> moved & 1U) != 0;
        size = low ? size + 1 : size - 1;
        move(sweep, categories_[moved].entries, low);
        best = improves(sweep, size) ? subset : best;
    }
    for (std::size_t i = 0; i < categories_.size(); ++i) {
        categories_[i].is_low = (best >> i & 1U) != 0;
    }
}

template <class Sweep>
void SubsetSearch::try_each_alone(Sweep& sweep) {
    Category* best = nullptr;
    for (Category& category : categories_) {
        move(sweep, category.entries, true);
        best = improves(sweep, 1) ? &category : best;
        move(sweep, category.entries, false);
    }
    if (best != nullptr) {
        best->is_low = true;
    }
}

void SubsetSearch::find_direction(const SplitHistogram& histogram, const Scorer& scorer) {
    if (!scorer.is_variance() && histogram.known_sums.size() > 2) {
        find_principal_direction(histogram);
        return;
    }
    direction_[histogram.known_sums.front().statistic] = 0;
    direction_[scorer.is_variance() ? sum_statistic : histogram.known_sums.back().statistic] = 1;
}

template <class Sweep>
void SubsetSearch::try_in_order(Sweep& sweep) {
    std::size_t best = 0;
    for (std::size_t size = 1; size < order_.size(); ++size) {
        move(sweep, categories_[order_[size - 1].second].entries, true);
        best = improves(sweep, size) ? size : best;
    }
    for (std::size_t i = 0; i < categories_.size() && best > 0; ++i) {
        categories_[i].is_low = false;
    }
    for (std::size_t i = 0; i < best; ++i) {
        categories_[order_[i].second].is_low = true;
    }
}

double SubsetSearch::projection(const Category& category) const {
    double sum = 0;
    for (const Entry& entry : category.entries) {
        sum += direction_[entry.statistic] * static_cast<double>(entry.amount);
    }
    return sum / category.weight;
}

void SubsetSearch::sort_along_direction() {
    order_.clear();
    for (std::uint32_t i = 0; i < categories_.size(); ++i) {
        order_.emplace_back(projection(categories_[i]), i);
    }
    std::sort(order_.begin(), order_.end());
}

// Power iteration on the covariance of the class shares, starting from the commonest class.
void SubsetSearch::find_principal_direction(const SplitHistogram& histogram) {
    const Entries sums = histogram.known_sums;
    const auto commonest = std::ranges::max_element(sums, {}, &Entry::amount);
    for (const Entry& sum : sums) {
        // The others start unequal, so that the start is not orthogonal to the direction sought.
        direction_[sum.statistic] = &sum == &*commonest ? 1 : -0.1 * (sum.statistic * 7 % 11) / 11;
    }
    const Category whole{sums, static_cast<double>(histogram.known_weight), false};
    for (int iteration = 0; iteration < power_iterations; ++iteration) {
        const double mean = projection(whole);
        for (const Entry& sum : sums) {
            next_direction_[sum.statistic] = 0;
        }
        for (const Category& category : categories_) {
            const double deviation = (projection(category) - mean) / whole.weight;
            for (const Entry& entry : category.entries) {
                next_direction_[entry.statistic] += deviation * static_cast<double>(entry.amount);
            }
        }
        direction_.swap(next_direction_);
    }
}

Split SubsetSearch::best_split(const Scorer& scorer, const Policy& policy) const {
    Buffer<Split::Route> routes;
    routes.reserve(categories_.size());
    for (const Category& category : categories_) {
        routes.push_back({category.entries.front().value, category.is_low ? 0U : 1U});
    }
    return subset_split(routes, policy.options,
                        [&](std::size_t i) { return scorer.rows(categories_[i].entries); });
}

} // namespace dt
