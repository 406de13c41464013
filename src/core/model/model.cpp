#include "core/model/model.hpp"

#include <algorithm>

#include "core/data/value.hpp"

namespace dt {

std::size_t Tree::leaves() const {
    return std::count_if(nodes.begin(), nodes.end(), [](const Node& n) { return n.is_leaf(); });
}

std::size_t Tree::depth() const {
    return std::max_element(nodes.begin(), nodes.end(),
                            [](const Node& a, const Node& b) { return a.depth < b.depth; })
        ->depth;
}

NodeId Tree::heaviest_child(const Node& node) const {
    return *std::max_element(node.children.begin(), node.children.end(),
                             [&](NodeId a, NodeId b) { return nodes[a].weight < nodes[b].weight; });
}

std::uint32_t Model::decide(std::span<const ClassWeight> classes) const {
    // Blending rounds, and that must not break a tie, which goes to the first class.
    constexpr double tie = 1e-9;
    ClassWeight best = classes.front();
    for (const ClassWeight& candidate : classes) {
        if (candidate.weight > best.weight * (1 + tie)) {
            best = candidate;
        }
    }
    return best.label;
}

double Model::errors(const Node& node) const {
    const std::uint32_t predicted = decide(node.classes);
    double wrong = 0;
    for (const ClassWeight& part : node.classes) {
        wrong += part.label == predicted ? 0 : part.weight;
    }
    return wrong;
}

std::string threshold_text(const Feature& feature, Point bound) {
    return feature.has_categories() ? feature.categories[bound.key]
                                    : point_text(feature.type, bound);
}

} // namespace dt
