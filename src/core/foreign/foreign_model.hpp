// What a reader finds in another tool's file: binary trees over numbered features and classes.
#pragma once

#include <limits>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "core/base/memory.hpp"
#include "core/model/model.hpp"

namespace dt {

// These name the numbers 0, 1, 2 and so on, by which a file knows classes or categories.
struct Labels {
    Type type = Type::Integer;
    std::vector<std::string> names; // spelled as value_text does

    friend bool operator==(const Labels&, const Labels&) = default;
};

struct ForeignFeature {
    std::string name;
    // With these the column holds categories, and the splits test their numbers.
    std::optional<Labels> categories = {};
};

struct ForeignNode {
    NodeId left = no_node; // A leaf has none.
    NodeId right = no_node;
    std::uint32_t feature = 0;

    // The left child takes the values up to and including the threshold. Without one it takes the
    // categories with these numbers, if any, and the right child takes all other known values.
    std::optional<double> threshold = {};
    Buffer<std::uint32_t> codes = {};
    bool missing_goes_left = false;
    bool zero_is_missing = false;

    double weight = 0;
    double gain = 0; // for all of the node's weight

    // A leaf of a tree or a forest of classes has `shares`, in any scale. Another has a `value`.
    double value = 0;
    Buffer<ClassWeight> shares = {};
};

struct ForeignTree {
    Buffer<ForeignNode> nodes; // The root is first. The others may have any order, or be unused.
    std::uint32_t margin = 0;  // Each margin must have as many trees.
};

struct ForeignModel {
    Imported imported;
    std::vector<ForeignFeature> features;
    Labels classes; // A regression has none.
    NumberLoss loss;
    Unseen unseen = Unseen::Missing; // As `Typical`, a new category takes the right child.

    Aggregation aggregation = Aggregation::Sum;
    // Under `Softmax` each class has a margin, even if there are only two.
    Link link = Link::Identity;
    std::vector<double> base; // for each margin of a boosted model
    Buffer<ForeignTree> trees;
};

// This is LightGBM's name. XGBoost's "f1" would match the first field of a ROW(), one place off.
inline std::string unnamed_feature(std::size_t position) {
    return "Column_" + std::to_string(position);
}

// The labels are "0", "1" and so on. Throws if that is too many classes.
Labels numbered_classes(std::size_t count);

// A loss whose parameter is absent or out of range is left as the squared one, which only judges.
NumberLoss known_loss(NumberLoss::Kind kind, std::optional<double> parameter);

// Returns the greatest number for which `holds` is true, given that it is then true for all lower
// ones too. This turns a test of a rounded or scaled value into an exact threshold.
template <class Predicate>
std::optional<double> greatest_where(Predicate holds) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (!holds(-infinity)) {
        return std::nullopt;
    }
    Key low = key_of(-infinity);
    for (Key high = key_of(infinity); low < high;) {
        const Key middle = std::midpoint(high, low); // It rounds towards `high`.
        if (holds(number_of(middle))) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return number_of(low);
}

} // namespace dt
