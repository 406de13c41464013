#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/model/conditions.hpp"
#include "core/model/read_parts.hpp"

namespace dt {
namespace {

constexpr double most_impurity = 1e250;

Branch read_branch(const ModelPart& part, const Feature& feature) {
    if (part.is_null()) {
        return {};
    }
    if (feature.ordered && !part.is_array()) {
        return {Branch::Kind::UpTo, read_bound(part, feature), {}};
    }
    return {Branch::Kind::Among, {}, read_categories(part, feature)};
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
        const Branch& branch = surrogate.branches.at(i) = read_branch(branches.at(i), feature);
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
    TreeReader(const ModelPart& part, const Model& model)
        : model_(model), parent_(part["parent"]), branch_(part["branch"]),
          feature_(part["feature"]), unknown_(part["unknown"]), gain_(part["gain"]),
          weight_(part["weight"]), value_(part["value"]) {
        if (model.is_regression() && model.has_errors) {
            squared_error_ = part["squared_error"];
        }
        if (part.has("surrogates") && !model.is_ensemble()) {
            surrogates_ = part["surrogates"];
        }
    }

    Tree read() {
        const std::size_t count = parent_.size(1, limits::nodes);
        for (const ModelPart* column :
             {&branch_, &feature_, &unknown_, &gain_, &weight_, &value_}) {
            tree_.nodes.resize(column->size(count, count));
        }
        if (squared_error_) {
            tree_.nodes.resize(squared_error_->size(count, count));
        }
        for (NodeId id = 0; id < count; ++id) {
            attach(id);
            read_contents(id);
        }
        for (NodeId id = 0; id < count; ++id) {
            check_split(id);
        }
        if (surrogates_) {
            read_surrogates(*surrogates_);
        }
        return std::move(tree_);
    }

private:
    void attach(NodeId id) {
        if (id == 0) {
            if (!parent_.at(0).is_null() || !branch_.at(0).is_null()) {
                parent_.at(0).refuse("or its branch is not null, as the root's must be");
            }
            path_.push_back(0);
            return;
        }
        Node& node = tree_.nodes[id];
        node.parent = parent_.at(id).index(id);
        Node& parent = tree_.nodes[node.parent];
        if (parent.depth >= path_.size() || path_[parent.depth] != node.parent) {
            parent_.at(id).refuse("breaks the preorder of the nodes");
        }
        if (feature_.at(node.parent).is_null()) {
            parent_.at(id).refuse("is a leaf");
        }
        node.depth = parent.depth + 1;
        if (node.depth > limits::depth) {
            parent_.at(id).refuse(concat("lies at the limit of depth, ", limits::depth));
        }
        path_.resize(node.depth);
        path_.push_back(id);
        parent.children.push_back(id);
        node.branch = read_branch(branch_.at(id), model_.features[parent.feature]);
    }

    void read_contents(NodeId id) {
        Node& node = tree_.nodes[id];
        if (!feature_.at(id).is_null()) {
            node.feature = feature_.at(id).index(model_.features.size());
            node.gain = gain_.at(id).number(0, most_impurity);
            if (!unknown_.at(id).is_null()) {
                node.unknown_child = unknown_.at(id).index(tree_.nodes.size());
            }
        }
        static_cast<Outcome&>(node) = read_outcome(weight_.at(id), value_.at(id), model_);
        if (squared_error_) {
            node.squared_error = squared_error_->at(id).number(0, most_impurity);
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
        if (feature_.at(id).is_null()) {
            return;
        }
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
        if (has_repeats(listed_categories(tree_, node))) {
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
    ModelPart parent_, branch_, feature_, unknown_, gain_, weight_, value_;
    std::optional<ModelPart> squared_error_, surrogates_;
    Tree tree_;
    std::vector<NodeId> path_; // from the root to the last node read
};

} // namespace

void read_probabilities(const ModelPart& part, const Target& target, Tree& tree) {
    const std::size_t classes = target.classes.size();
    for (NodeId id = 0; id < part.size(tree.nodes.size(), tree.nodes.size()); ++id) {
        const ModelPart list = part.at(id);
        std::vector<double> read(list.size(classes, classes));
        for (std::size_t label = 0; label < classes; ++label) {
            // The SQL export relies on a class never coming back below a node that lacks it.
            read[label] = list.at(label).number(1e-300, 1);
        }
        if (const double sum = std::accumulate(read.begin(), read.end(), 0.0);
            std::abs(sum - 1) > 1e-9) {
            list.refuse(concat("adds up to ", sum, ", not 1"));
        }
        tree.nodes[id].probabilities = std::move(read);
    }
}

Tree read_tree(const ModelPart& part, const Model& model) {
    return TreeReader(part, model).read();
}

} // namespace dt
