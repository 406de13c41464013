#include "core/evaluate/recount.hpp"

#include <utility>

#include "core/base/interrupts.hpp"
#include "core/evaluate/imported_counts.hpp"
#include "core/model/shrinkage.hpp"

namespace dt {
namespace {

// A stored node must weigh at least this.
constexpr double least_node_weight = 1e-30;

void merge_counts(Outcome& counts, const Outcome& more, bool are_rates) {
    for (const ClassWeight& part : more.classes) {
        count_class(counts, part.label, part.weight);
    }
    if (more.classes.empty() && more.weight > 0) {
        count_number(counts, more.value, more.weight, are_rates);
        counts.squared_error += more.squared_error;
    }
}

Outcome without_rows(const Outcome& like) {
    constexpr double next_to_nothing = 1e-12;
    Outcome empty{next_to_nothing, like.classes, like.value};
    for (ClassWeight& part : empty.classes) {
        part.weight = part.weight / like.weight * empty.weight;
    }
    return empty;
}

void keep_values(const Model& model, const Outcome& old, Outcome& counts) {
    if (model.holds_numbers()) {
        const double shift = old.value - counts.value;
        counts.squared_error += model.has_rates() ? 0 : counts.weight * shift * shift;
        counts.value = old.value;
        return;
    }
    counts.probabilities.assign(model.target.classes.size(), 0);
    old.for_each_probability([&](std::uint32_t label, double share) {
        counts.probabilities[label] = std::min(1.0, share);
    });
}

// This is how `auto` estimates probabilities.
void shrink_counts(const Model& model, const Tree& tree, std::span<Outcome> counts) {
    const double imaginary_rows = imaginary_rows_of_tree(counts[0].weight);
    counts[0].probabilities = shrunk_root(counts[0], model.target.classes.size());
    for (NodeId id = 1; id < counts.size(); ++id) {
        counts[id].probabilities =
            shrunk_shares(counts[id], counts[tree.nodes[id].parent].probabilities,
                          counts[0].probabilities, imaginary_rows);
    }
    Decision decision = model.decision;
    decision.cutoff.reset(); // A cutoff must not move the probabilities.
    for (Outcome& node : counts) {
        node.probabilities = keeping_class(node, decision);
    }
}

} // namespace

void count_class(Outcome& counts, std::uint32_t label, double weight) {
    SmallVector<ClassWeight>& classes = counts.classes;
    const std::size_t place =
        std::ranges::lower_bound(classes, label, {}, &ClassWeight::label) - classes.begin();
    if (place == classes.size() || classes[place].label != label) {
        classes.insert(classes.nth(place), ClassWeight{label, 0});
    }
    classes[place].weight += weight;
    counts.weight += weight;
}

// This is Welford's update.
void count_number(Outcome& counts, double number, double weight, bool is_rate) {
    const double before = std::exchange(counts.weight, counts.weight + weight);
    const double old_mean = counts.value;
    const double shift = number - old_mean;
    counts.value += shift * (weight / counts.weight);
    if (!is_rate) {
        counts.squared_error += shift * shift * before * (weight / counts.weight);
    } else if (before > 0 && counts.value > 0) {
        counts.squared_error += before * poisson_deviance(old_mean, counts.value) +
                                weight * poisson_deviance(number, counts.value);
    }
}

void scale_counts(Outcome& counts, double factor) {
    counts.weight *= factor;
    counts.squared_error *= factor;
    for (ClassWeight& part : counts.classes) {
        part.weight *= factor;
    }
}

std::size_t recount_tree(const Model& model, Tree& tree, std::vector<Outcome> counts,
                         NodeValues values) {
    check_interrupts();
    for (NodeId id = counts.size(); id-- > 1;) {
        merge_counts(counts[tree.nodes[id].parent], counts[id], model.has_rates());
    }
    if (model.has_rates()) {
        // Without any event, the old rate stands in for the table's.
        const double overall = counts[0].value > 0 ? counts[0].value : tree.nodes[0].value;
        for (Outcome& node : counts) {
            node.events = node.value * node.weight;
            node.value = shrunk_rate(node.events, node.weight, std::max(overall, 1e-100));
        }
    }
    std::size_t empty_leaves = 0;
    for (NodeId id = 0; id < counts.size(); ++id) {
        const Node& node = tree.nodes[id];
        if (counts[id].weight < least_node_weight) {
            counts[id] = without_rows(counts[id > 0 ? node.parent : 0]);
            empty_leaves += node.is_leaf() ? 1 : 0;
        }
        // The classes' weights were added up in another order than their total.
        counts[id].weight = counts[id].classes.empty() ? counts[id].weight : 0;
        for (const ClassWeight& part : counts[id].classes) {
            counts[id].weight += part.weight;
        }
    }
    if (model.imported) {
        complete_splits(model, tree, counts);
    }
    if (values == NodeValues::Renewed && model.algorithm == "auto" &&
        !tree.nodes.front().probabilities.empty()) {
        shrink_counts(model, tree, counts);
    }
    for (NodeId id = 0; id < counts.size(); ++id) {
        Node& node = tree.nodes[id];
        if (values == NodeValues::Kept) {
            keep_values(model, node, counts[id]);
        }
        // An unknown value keeps its way, even if another branch is now the heaviest.
        if (!node.is_leaf() && node.unknown_child == no_node && !model.blends) {
            const NodeId heaviest = tree.heaviest_child(node);
            const auto new_weight = [&](NodeId child) { return counts[child].weight; };
            node.unknown_child =
                heaviest == std::ranges::max(node.children, {}, new_weight) ? no_node : heaviest;
        }
        static_cast<Outcome&>(node) = std::move(counts[id]);
    }
    return empty_leaves;
}

std::size_t recount_rules(Model& model, std::vector<Outcome> counts) {
    std::size_t empty_rules = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        Rule& rule = model.rules[i];
        if (counts[i].weight < least_node_weight) {
            static_cast<Outcome&>(rule) = without_rows(rule);
            ++empty_rules;
        } else {
            static_cast<Outcome&>(rule) = std::move(counts[i]);
            rule.label = rule.likely_class(model.decision);
        }
    }
    return empty_rules;
}

} // namespace dt
