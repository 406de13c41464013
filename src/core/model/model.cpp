#include "core/model/model.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/data/value.hpp"

namespace dt {
namespace {

Verdict verdict_for(const Model& model, const Outcome& outcome, std::uint32_t label) {
    return {model.target.classes[label], Decision().loss(outcome.classes, label)};
}

} // namespace

double Outcome::estimate(std::optional<std::uint32_t> label) const {
    if (!label) {
        return value;
    }
    const auto found = std::ranges::lower_bound(classes, *label, {}, &ClassWeight::label);
    return found != classes.end() && found->label == *label ? found->weight / weight : 0;
}

NodeId Tree::heaviest_child(const Node& node) const {
    return *std::ranges::max_element(node.children, {},
                                     [&](NodeId id) { return nodes[id].weight; });
}

std::size_t Model::leaves() const {
    std::size_t count = rules.size();
    for (const Tree& tree : trees) {
        count += std::ranges::count_if(tree.nodes, &Node::is_leaf);
    }
    return count;
}

std::size_t Model::depth() const {
    std::size_t deepest = 0;
    for (const Rule& rule : rules) {
        deepest = std::max(deepest, rule.conditions.size());
    }
    for (const Tree& tree : trees) {
        for (const Node& node : tree.nodes) {
            deepest = std::max<std::size_t>(deepest, node.depth);
        }
    }
    return deepest;
}

Verdict verdict_of(const Model& model, const Node& node) {
    return model.holds_numbers() ? Verdict{number_text(node.value), node.squared_error}
                                 : verdict_for(model, node, model.decision.choose(node.classes));
}

Verdict verdict_of(const Model& model, const Rule& rule) {
    return verdict_for(model, rule, rule.label);
}

std::string threshold_text(const Feature& feature, Point bound) {
    return feature.has_categories() ? feature.categories[bound.key]
                                    : point_text(feature.type, bound);
}

} // namespace dt
