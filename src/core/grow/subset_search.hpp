// The best way to part a column's categories in two.
//
// For two classes, and for numbers, the best subset is a stretch of the categories sorted by their
// class share or mean (Breiman and others, 1984). With more classes, every subset of a few
// categories is tried. Of many, each is tried alone, and then they are sorted along the direction
// in which their class shares differ most (Coppersmith, Hong and Hosking, 1999).
// `auto` and forests sort many categories by their shrunk means; see category_effects.hpp.
#pragma once

#include <vector>

#include "core/grow/candidate.hpp"
#include "core/grow/category_effects.hpp"
#include "core/grow/policy.hpp"

namespace dt {

// Of so few categories, no subset but a single one is judged by its shrunk mean.
constexpr std::size_t most_only_tried_alone = 4;

// The routes send each category that has rows to branch 0 or 1, and rows(i) is the weight on route
// i. The heavier side takes the other categories, and typical ones ignore the NULLs.
template <class Rows>
Split subset_split(std::span<const Split::Route> routes, const Options& options, Rows rows) {
    const bool has_unknown = routes.back().value == unknown_value;
    const std::size_t counted =
        routes.size() - (has_unknown && options.unseen == Unseen::Typical ? 1 : 0);
    Amount low_lead = 0;
    for (std::size_t i = 0; i < counted; ++i) {
        low_lead += routes[i].branch == 0 ? rows(i) : -rows(i);
    }
    Split split;
    split.kind = Split::Kind::Groups;
    split.branches = 2;
    split.rest = low_lead > 0 ? 0 : 1;
    const auto is_listed = [&](const Split::Route& route) { return route.branch != split.rest; };
    if (has_unknown && !is_listed(routes.back()) &&
        std::all_of(routes.begin(), routes.end() - 1, is_listed)) {
        split.rest = 1 - split.rest; // The split is on IS NULL, however many rows are NULL.
    }
    split.routes.assign(routes.begin(), routes.end());
    return split;
}

// Holds scratch space, so each thread needs its own.
class SubsetSearch {
public:
    Candidate best(const SplitHistogram& histogram, FeatureId feature, Scorer& scorer,
                   const Policy& policy, GainScale scale);

    std::optional<Prior> prior; // Unless it is set before a search, the search estimates it.

private:
    struct Category {
        Entries entries;
        double weight;
        bool is_low; // in the best subset so far
    };

    template <class Sweep>
    bool improves(const Sweep& sweep, std::size_t low_count);
    template <class Sweep>
    void try_every_subset(Sweep& sweep);
    template <class Sweep>
    void try_each_alone(Sweep& sweep);
    template <class Sweep>
    void try_in_order(Sweep& sweep);

    // It returns false if the categories differ as noise does.
    bool sort_by_shrunk_means(const SplitHistogram& histogram, const Scorer& scorer,
                              const Policy& policy, GainScale scale);
    [[nodiscard]] Noise noise_at(const SplitHistogram& histogram, const Policy& policy,
                                 GainScale scale) const;
    void find_direction(const SplitHistogram& histogram, const Scorer& scorer);
    void price_subsets(double price_of_bit);
    void sort_along_direction();
    void find_principal_direction(const SplitHistogram& histogram);
    [[nodiscard]] double projection(const Category& category) const;
    [[nodiscard]] Split best_split(const Scorer& scorer, const Policy& policy) const;

    std::vector<Category> categories_;
    SortedCategories order_;
    std::vector<double> direction_; // for each statistic
    std::vector<double> next_direction_;
    std::vector<double> charges_; // for each size of subset

    std::vector<double> reliabilities_; // There is one for each size too.
    std::vector<CategorySum> raw_;

    double design_effect_ = 1;
    Amount least_ = 0;
    double best_reliability_ = 1;
    double margin_ = 0;
    double to_beat_ = 0;
    double best_saving_ = 0;
    double best_charge_ = 0;
    Amount best_low_ = 0;
};

} // namespace dt
