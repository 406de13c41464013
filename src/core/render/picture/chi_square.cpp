#include "core/render/picture/chi_square.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/text.hpp"
#include "core/histogram/significance.hpp"
#include "core/render/phrases.hpp"
#include "core/render/picture/labels.hpp"

namespace dt::picture {
namespace {

ChiSquare chi_square_of(const Tree& tree, const Node& split) {
    std::map<std::uint32_t, double> totals;
    for (const NodeId child : split.children) {
        for (const ClassWeight& part : tree.nodes[child].classes) {
            totals[part.label] += part.weight;
        }
    }
    // In this form of the statistic, an empty cell adds nothing.
    double sum = 0;
    for (const NodeId child : split.children) {
        for (const ClassWeight& part : tree.nodes[child].classes) {
            sum += (part.weight / tree.nodes[child].weight) * (part.weight / totals[part.label]);
        }
    }
    return {split.weight * std::max(0.0, sum - 1),
            static_cast<double>((split.children.size() - 1) * (totals.size() - 1))};
}

} // namespace

bool has_chi_squares(const Model& model) {
    return model.algorithm == "chaid" && !model.holds_numbers();
}

Lines chi_square_label(const Tree& tree, const Node& split) {
    constexpr double least_p = 0.001;
    const ChiSquare test = chi_square_of(tree, split);
    const double p = std::isfinite(test.statistic) ? test.p() : 0;
    return {concat("χ² ", figure_label(test.statistic, 3), ", df ", test.degrees_of_freedom),
            p < least_p ? concat("p < ", least_p) : concat("p = ", rounded(p, 2))};
}

} // namespace dt::picture
