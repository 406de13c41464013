#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/interrupts.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/model/conditions.hpp"
#include "core/model/read_parts.hpp"

namespace dt {
namespace {

constexpr double most_impurity = 1e250;
constexpr std::size_t level_of_columns = 4; // in a tree, in the trees, in the model

// Reading these columns refuses any deep item, so they are spared a second walk.
void check_nesting_of_others(Jsonb tree) {
    constexpr std::array<std::string_view, 7> read_in_full{"parent", "branch", "feature", "unknown",
                                                           "gain",   "weight", "value"};
    for (std::size_t i = 0; i < tree.size(); ++i) {
        check_interrupts();
        if (std::ranges::find(read_in_full, tree.at(i).text()) == read_in_full.end()) {
            check_nesting(tree.at(tree.size() + i), level_of_columns);
        }
    }
}

// A check for each node would take a thirtieth of the time.
void check_interrupts_at(NodeId id) {
    if (id % 64 == 0) {
        check_interrupts();
    }
}

void read_branch(const ModelPart& part, const Feature& feature, Branch& branch) {
    branch.kind = Branch::Kind::Rest;
    branch.bound = {};
    branch.categories.clear();
    if (part.is_null()) {
        return;
    }
    if (feature.ordered && !part.is_array()) {
        branch.kind = Branch::Kind::UpTo;
        branch.bound = read_bound(part, feature);
    } else {
        branch.kind = Branch::Kind::Among;
        read_categories(part, feature, branch.categories);
    }
}

bool has_repeats(std::vector<std::uint32_t> categories) {
    std::sort(categories.begin(), categories.end());
    return std::adjacent_find(categories.begin(), categories.end()) != categories.end();
}

Surrogate read_surrogate(const ModelPart& part, const Model& model) {
    Surrogate surrogate;
    surrogate.feature = part["feature"].index(model.features.size());
    const Feature& feature = model.features[surrogate.feature];
    const ModelPart branches = part["branch"];
    std::vector<std::uint32_t> categories;
    std::size_t bounds = 0;
    std::size_t rests = 0;
    for (std::size_t i = 0; i < branches.size(2, 2); ++i) {
        Branch& branch = surrogate.branches.at(i);
        read_branch(branches.at(i), feature, branch);
        categories.insert(categories.end(), branch.categories.begin(), branch.categories.end());
        bounds += branch.kind == Branch::Kind::UpTo ? 1 : 0;
        rests += branch.kind == Branch::Kind::Rest ? 1 : 0;
    }
    if (feature.ordered ? bounds != 1 || rests != 1 : rests > 0 || has_repeats(categories)) {
        branches.refuse("is neither one threshold nor two separate lists of categories");
    }
    return surrogate;
}

class TreeReader {
public:
    TreeReader(const ModelPart& part, const Model& model, Tree& tree)
        : model_(model), tree_(tree), parent_(part["parent"]), branch_(part["branch"]),
          feature_(part["feature"]), unknown_(part["unknown"]), gain_(part["gain"]),
          weight_(part["weight"]), value_(part["value"]) {
        if (model.is_regression() && model.has_errors) {
            squared_error_ = part[model.has_rates() ? "deviance" : "squared_error"];
        }
        if (part.has("surrogates") && !model.is_ensemble()) {
            surrogates_ = part["surrogates"];
        }
    }

    void read() {
        const std::size_t count = parent_.size(1, limits::nodes);
        ModelPart::Items parents(parent_, count);
        ModelPart::Items branches(branch_, count);
        ModelPart::Items features(feature_, count);
        ModelPart::Items unknowns(unknown_, count);
        ModelPart::Items gains(gain_, count);
        ModelPart::Items weights(weight_, count);
        ModelPart::Items values(value_, count);
        std::optional<ModelPart::Items> squared_errors;
        if (squared_error_) {
            squared_errors.emplace(*squared_error_, count);
        }
        tree_.nodes.resize(count);
        has_test_.resize(count);
        for (NodeId id = 0; id < count; ++id) {
            check_interrupts_at(id);
            Node& node = tree_.nodes[id];
            attach(id, parents.next(), branches.next());
            read_test(id, features.next(), gains.next(), unknowns.next());
            read_outcome(weights.next(), values.next(), model_, node);
            if (squared_errors) {
                node.squared_error = squared_errors->next().number(0, most_impurity);
            }
        }
        for (NodeId id = 0; id < count; ++id) {
            check_interrupts_at(id);
            if (has_test_[id] != 0) {
                check_split(id);
            }
        }
        if (surrogates_) {
            read_surrogates(*surrogates_);
        }
    }

private:
    void attach(NodeId id, const ModelPart& parent_part, const ModelPart& branch) {
        Node& node = tree_.nodes[id];
        node.children.clear();
        if (id == 0) {
            if (!parent_part.is_null() || !branch.is_null()) {
                parent_part.refuse("or its branch is not null, as the root's must be");
            }
            node = {};
            path_.push_back(0);
            return;
        }
        node.parent = parent_part.index(id);
        Node& parent = tree_.nodes[node.parent];
        if (parent.depth >= path_.size() || path_[parent.depth] != node.parent) {
            parent_part.refuse("breaks the preorder of the nodes");
        }
        if (has_test_[node.parent] == 0) {
            parent_part.refuse("is a leaf");
        }
        node.depth = parent.depth + 1;
        if (node.depth > limits::depth) {
            parent_part.refuse(concat("lies at the limit of depth, ", limits::depth));
        }
        path_.resize(node.depth);
        path_.push_back(id);
        parent.children.push_back(id);
        read_branch(branch, model_.features[parent.feature], node.branch);
    }

    void read_test(NodeId id, const ModelPart& feature, const ModelPart& gain,
                   const ModelPart& unknown) {
        Node& node = tree_.nodes[id];
        node.feature = 0;
        node.gain = 0;
        node.unknown_child = no_node;
        node.surrogates.clear();
        has_test_[id] = feature.is_null() ? 0 : 1;
        if (!feature.is_null()) {
            node.feature = feature.index(model_.features.size());
            node.gain = gain.number(0, most_impurity);
            if (!unknown.is_null()) {
                node.unknown_child = unknown.index(tree_.nodes.size());
            }
        } else if (!gain.is_null() || !unknown.is_null()) {
            check_nesting(gain.value(), level_of_columns + 1);
            check_nesting(unknown.value(), level_of_columns + 1);
        }
    }

    void read_surrogates(const ModelPart& column) {
        for (NodeId id = 0; id < column.size(tree_.nodes.size(), tree_.nodes.size()); ++id) {
            Node& node = tree_.nodes[id];
            const ModelPart list = column.at(id);
            const std::size_t count =
                list.size(0, node.children.size() == 2 ? model_.features.size() : 0);
            for (std::size_t i = 0; i < count; ++i) {
                node.surrogates.push_back(read_surrogate(list.at(i), model_));
            }
        }
    }

    void check_split(NodeId id) const {
        const Node& node = tree_.nodes[id];
        if (node.children.size() < 2) {
            feature_.at(id).refuse("is tested by a node with fewer than two children");
        }
        if (node.unknown_child != no_node && tree_.nodes[node.unknown_child].parent != id) {
            unknown_.at(id).refuse("is not a child of that node");
        }

        const Branch* previous = nullptr;
        bool has_rest = false;
        for (const NodeId child : node.children) {
            const Branch& branch = tree_.nodes[child].branch;
            const bool is_empty = branch.kind == Branch::Kind::Among && branch.categories.empty();
            if (is_empty && child != node.unknown_child) {
                branch_.at(child).refuse("takes no value");
            }
            const bool out_of_order = branch.kind == Branch::Kind::UpTo &&
                                      (has_rest || (previous && previous->bound >= branch.bound));
            if (out_of_order || (branch.kind == Branch::Kind::Rest && has_rest)) {
                branch_.at(child).refuse("overlaps an earlier branch");
            }
            previous = branch.kind == Branch::Kind::UpTo ? &branch : previous;
            has_rest = has_rest || branch.kind == Branch::Kind::Rest;
        }
        if (!model_.features[node.feature].ordered && has_repeats(listed_categories(tree_, node))) {
            feature_.at(id).refuse("is tested with a category in two branches");
        }
        if (model_.is_ensemble() && (node.children.size() > 2 || !has_rest)) {
            feature_.at(id).refuse("is not tested with two branches, one of them null");
        }
        if (model_.features[node.feature].ordered && !has_rest) {
            feature_.at(id).refuse("is tested with no branch for the highest values");
        }
    }

    const Model& model_;
    Tree& tree_;
    ModelPart parent_, branch_, feature_, unknown_, gain_, weight_, value_;
    std::optional<ModelPart> squared_error_, surrogates_;
    std::vector<std::uint8_t> has_test_; // for each node
    std::vector<NodeId> path_;           // from the root to the last node read
};

} // namespace

void read_probabilities(const ModelPart& part, const Target& target, Tree& tree) {
    const std::size_t classes = target.classes.size();
    for (NodeId id = 0; id < part.size(tree.nodes.size(), tree.nodes.size()); ++id) {
        const ModelPart list = part.at(id);
        std::vector<double> read(list.size(classes, classes));
        for (std::size_t label = 0; label < classes; ++label) {
            read[label] = list.at(label).number(0, 1) == 0 ? 0 : list.at(label).number(1e-300, 1);
            // The SQL export relies on a class never coming back below a node that lacks it.
            if (id > 0 && read[label] > 0 &&
                tree.nodes[tree.nodes[id].parent].probabilities[label] == 0) {
                list.at(label).refuse("is not 0, as it is in the node's parent");
            }
        }
        if (const double sum = std::accumulate(read.begin(), read.end(), 0.0);
            std::abs(sum - 1) > 1e-9) {
            list.refuse(concat("adds up to ", sum, ", not 1"));
        }
        tree.nodes[id].probabilities = std::move(read);
    }
}

void read_nodes(const ModelPart& part, const Model& model, Tree& tree) {
    TreeReader(part, model, tree).read();
    if (model.has_rates()) {
        const std::size_t count = tree.nodes.size();
        for (NodeId id = 0;
             const double events : read_numbers(part["events"], count, count, 0, 1e200)) {
            tree.nodes[id++].events = events;
        }
    }
    check_nesting_of_others(part.value());
}

} // namespace dt
