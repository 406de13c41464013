// A training table without its rows: all that the grower may know of it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/memory.hpp"
#include "core/data/amount.hpp"
#include "core/data/feature.hpp"
#include "core/data/key.hpp"
#include "core/data/number_scale.hpp"

namespace dt {

// A category's number, or the rank of an ordered value or of its bin.
using Code = std::uint32_t;

// Of more categories than these, the best subset looks good by luck alone.
constexpr Code few_categories = 8;

// The codes of one feature: 0 to levels - 1 for known values, and `levels` for the unknown.
struct Domain {
    Feature feature;
    Code levels = 0;
    Buffer<Key> lowest_keys;  // for each code of an ordered feature
    Buffer<Key> highest_keys; // empty where each code is one value

    [[nodiscard]] bool has_many_categories() const {
        return !feature.ordered && levels > few_categories;
    }
    [[nodiscard]] bool is_narrow() const { return levels <= UINT8_MAX; }
    [[nodiscard]] const Buffer<Key>& upper_keys() const {
        return highest_keys.empty() ? lowest_keys : highest_keys;
    }
};

struct Schema {
    std::vector<Domain> domains;
    Target target;
    NumberScale numbers; // for regression
    std::optional<std::string> weight_column;
    FixedPoint weights;
    std::uint64_t rows = 0;
    Amount total_weight = 0;
    bool large = false; // This is limits::is_large(), which ignores whether the rows fit in memory.

    // Only a whole table has these.
    Amount heaviest_weight = 0; // of one row
    double exposure_unit = 1;   // the exposure that a weight of 1 stands for

    // The Poisson deviance is a mean over rows, and the other losses are means over the weight.
    [[nodiscard]] double loss_factor() const {
        return target.loss.is_poisson() ? exposure_unit : 1;
    }

    [[nodiscard]] double real_weight() const { return weights.real(total_weight); }

    [[nodiscard]] std::optional<std::size_t> feature_for(Feature::Use use) const {
        for (std::size_t i = 0; i < domains.size(); ++i) {
            if (domains[i].feature.use == use) {
                return i;
            }
        }
        return std::nullopt;
    }
    [[nodiscard]] bool has_groups() const { return feature_for(Feature::Use::Groups).has_value(); }
    [[nodiscard]] bool has_times() const { return feature_for(Feature::Use::Times).has_value(); }
    [[nodiscard]] bool has_blocks() const { return has_groups() || has_times(); }
};

} // namespace dt
