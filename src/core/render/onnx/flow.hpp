// A tree or a rule set as a flow chart whose only test is "at most" on a cell of the matrix.
//
// Several steps may lead to one, so sets of categories, surrogates and rules repeat no subtree.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "core/base/memory.hpp"
#include "core/render/onnx/feature_matrix.hpp"

namespace dt::onnx::writer {

using StepId = std::uint32_t;

// By default, it is a test that sends every row to `low`.
struct Step {
    enum class Kind : std::uint8_t {
        Test,
        Fork, // The row goes both ways, each with a share.
        End,
    };

    Kind kind = Kind::Test;
    bool unknown_is_low = true;
    std::uint32_t column = 0;
    double threshold = HUGE_VAL;
    StepId low = 0;
    StepId high = 0;
    double low_share = 1;
    double high_share = 0;
    std::uint32_t end = 0; // its position in Flow::ends
};

struct Flow {
    Buffer<Step> steps;
    std::vector<const Outcome*> ends;
    StepId start = 0;
};

// What becomes of a row whose tested value is unknown, at a node that names no child for it.
enum class Undirected : std::uint8_t { FollowsHeaviest, Blends, Ends };

Flow flow_of_tree(const FeatureMatrix& matrix, const Tree& tree, Undirected undirected);

// The ends are the rules, from the last to the first.
Flow flow_of_rules(const FeatureMatrix& matrix, const std::vector<Rule>& rules);

} // namespace dt::onnx::writer
