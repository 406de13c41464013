#include "core/model/model.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/text.hpp"
#include "core/data/value.hpp"

namespace dt {
namespace {

// Calls visit(feature) for each place at which the model names a feature that it tests.
template <class AnyModel, class Visit>
void for_each_test(AnyModel& model, Visit visit) {
    const auto visit_trees = [&](auto& trees) {
        for (auto& tree : trees) {
            for (auto& node : tree.nodes) {
                if (!node.is_leaf()) {
                    visit(node.feature);
                }
                for (auto& surrogate : node.surrogates) {
                    visit(surrogate.feature);
                }
            }
        }
    };
    visit_trees(model.trees);
    if (model.interval) {
        visit_trees(model.interval->trees);
    }
    for (auto& rule : model.rules) {
        for (auto& condition : rule.conditions) {
            visit(condition.feature);
        }
    }
}

Verdict verdict_for(const Model& model, const Outcome& outcome, std::uint32_t label) {
    return {model.target.classes[label], Decision().loss(outcome.classes, label)};
}

} // namespace

double Outcome::estimate(std::optional<std::uint32_t> label) const {
    if (!label) {
        return value;
    }
    if (!probabilities.empty()) {
        return probabilities[*label];
    }
    const auto found = std::ranges::lower_bound(classes, *label, {}, &ClassWeight::label);
    return found != classes.end() && found->label == *label ? found->weight / weight : 0;
}

std::uint32_t Outcome::likely_class(const Decision& decision) const {
    if (probabilities.empty()) {
        return decision.choose(classes);
    }
    SmallVector<ClassWeight> all;
    for_each_probability([&](std::uint32_t label, double share) { all.push_back({label, share}); });
    return decision.choose(all);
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
                                 : verdict_for(model, node, node.likely_class(model.decision));
}

Verdict verdict_of(const Model& model, const Rule& rule) {
    return verdict_for(model, rule, rule.label);
}

std::vector<bool> tested_features_of(const Model& model) {
    std::vector<bool> is_tested(model.features.size());
    for_each_test(model, [&](std::uint32_t feature) { is_tested[feature] = true; });
    return is_tested;
}

void drop_untested_parts(Model& model) {
    std::vector<bool> is_tested = tested_features_of(model);
    for (std::size_t i = 0; const std::uint32_t column : whole_columns(model.features)) {
        if (is_tested[i++]) {
            is_tested[column] = true; // A part cannot be stored without its column.
        }
    }
    std::vector<std::uint32_t> places;
    for (Feature& feature : std::exchange(model.features, {})) {
        const bool is_kept =
            is_tested[places.size()] || (!feature.part && feature.use == Feature::Use::Splits);
        places.push_back(model.features.size());
        if (is_kept) {
            model.features.push_back(std::move(feature));
        }
    }
    for_each_test(model, [&](std::uint32_t& feature) { feature = places[feature]; });
}

double Interval::spread_at(double prediction) const {
    const std::size_t above = std::ranges::upper_bound(knots, prediction) - knots.begin();
    if (above == 0 || above == knots.size()) {
        return above == 0 ? spreads.front() : spreads.back();
    }
    return std::lerp(spreads[above - 1], spreads[above],
                     (prediction - knots[above - 1]) / (knots[above] - knots[above - 1]));
}

Model frame_of_interval(const Model& model) {
    Model frame;
    frame.target.task = Task::Regression;
    frame.features = model.features;
    frame.aggregation = Aggregation::Sum;
    frame.has_errors = false;
    return frame;
}

std::string threshold_text(const Feature& feature, Point bound) {
    return feature.has_categories() ? feature.categories[bound.key]
                                    : point_text(feature.type, bound);
}

} // namespace dt
