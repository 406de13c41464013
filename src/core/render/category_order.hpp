// Which categories had the most training rows, so that a list that is cut short can name them.
#pragma once

#include <span>
#include <vector>

#include "core/model/model.hpp"

namespace dt {

class CategoryOrder {
public:
    // Of a model without summaries, or with damaged ones, it knows no category.
    explicit CategoryOrder(const Model& model);

    // These are the feature's common categories, the largest first.
    [[nodiscard]] std::span<const std::uint32_t> commonest(std::uint32_t feature) const {
        return commonest_[feature];
    }

    // The rare ones come last, in the order that they had.
    [[nodiscard]] std::vector<std::uint32_t>
    largest_first(std::uint32_t feature, std::vector<std::uint32_t> categories) const;

private:
    std::vector<std::vector<std::uint32_t>> commonest_;
};

} // namespace dt
