#include "core/render/category_order.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "core/render/usable_summaries.hpp"

namespace dt {

CategoryOrder::CategoryOrder(const Model& model) : commonest_(model.features.size()) {
    for (const FeatureSummary& summary : usable_summaries(model).features) {
        std::vector<std::uint32_t> places(summary.categories.size());
        std::iota(places.begin(), places.end(), 0);
        std::ranges::stable_sort(places, std::greater(),
                                 [&](std::uint32_t place) { return summary.shares[place]; });
        for (std::uint32_t& place : places) {
            place = summary.categories[place];
        }
        commonest_[summary.feature] = std::move(places);
    }
}

std::vector<std::uint32_t>
CategoryOrder::largest_first(std::uint32_t feature, std::vector<std::uint32_t> categories) const {
    std::unordered_map<std::uint32_t, std::size_t> ranks;
    for (const std::uint32_t category : commonest_[feature]) {
        ranks.emplace(category, ranks.size());
    }
    std::ranges::stable_sort(categories, {}, [&](std::uint32_t category) {
        const auto found = ranks.find(category);
        return found == ranks.end() ? ranks.size() : found->second;
    });
    return categories;
}

} // namespace dt
