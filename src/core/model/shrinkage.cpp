#include "core/model/shrinkage.hpp"

#include <numeric>

#include "core/base/interrupts.hpp"
#include "core/base/limits.hpp"

namespace dt {
namespace {

void fill_shrunk_shares(const Outcome& node, std::span<const double> of_parent,
                        std::span<const double> of_root, double weight,
                        std::vector<double>& counts) {
    // Without this share, a class that is absent for several levels would become impossible.
    constexpr double from_root = 0.1;
    counts.resize(of_root.size());
    for (std::size_t label = 0; label < of_root.size(); ++label) {
        counts[label] = weight * ((1 - from_root) * of_parent[label] + from_root * of_root[label]);
    }
    for (const ClassWeight& part : node.classes) {
        counts[part.label] += part.weight;
    }
    for (double& count : counts) {
        count /= node.weight + weight;
    }
}

} // namespace

bool can_shrink(const Model& model) {
    std::size_t nodes = 0;
    for (const Tree& tree : model.trees) {
        nodes += tree.nodes.size();
    }
    return !model.holds_numbers() && nodes * model.target.classes.size() <= limits::probabilities;
}

// The root keeps its shares. Only a class that a sample missed gets half a row.
std::vector<double> shrunk_root(const Outcome& root, std::size_t classes) {
    constexpr double for_absent = 0.5;
    const double total =
        root.weight + for_absent * static_cast<double>(classes - root.classes.size());
    std::vector<double> shares(classes, for_absent / total);
    for (const ClassWeight& part : root.classes) {
        shares[part.label] = part.weight / total;
    }
    return shares;
}

std::vector<double> shrunk_shares(const Outcome& node, std::span<const double> of_parent,
                                  std::span<const double> of_root, double weight) {
    std::vector<double> shares;
    fill_shrunk_shares(node, of_parent, of_root, weight, shares);
    return shares;
}

// In a table of a few dozen rows, ten would outweigh every leaf.
double imaginary_rows_of_tree(double weight) {
    return std::clamp(weight / 40, 2.0, 10.0);
}

std::vector<double> keeping_class(Outcome node, const Decision& decision) {
    constexpr int most_halvings = 10;
    std::vector<double> shrunk = node.probabilities;
    const std::uint32_t counted = decision.choose(node.classes);
    for (int i = 0; i < most_halvings && node.likely_class(decision) != counted; ++i) {
        for (const ClassWeight& part : node.classes) {
            node.probabilities[part.label] += part.weight / node.weight;
        }
        add_up_to_one(node.probabilities);
    }
    return node.likely_class(decision) == counted ? std::move(node.probabilities)
                                                  : std::move(shrunk);
}

void add_up_to_one(std::vector<double>& shares) {
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) {
        share /= sum;
    }
}

void shrink_probabilities(const Model& model, Tree& tree) {
    check_interrupts();
    Node& root = tree.nodes.front();
    root.probabilities = shrunk_root(root, model.target.classes.size());
    for (Node& node : std::span(tree.nodes).subspan(1)) {
        fill_shrunk_shares(node, tree.nodes[node.parent].probabilities, root.probabilities,
                           model.shrinkage, node.probabilities);
    }
}

void shrink_probabilities(Model& model) {
    for (Tree& tree : model.trees) {
        shrink_probabilities(model, tree);
    }
}

} // namespace dt
