#include "core/model/read_tree.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/data/value.hpp"

namespace dt {
namespace {

constexpr double least_weight = 1e-30;
constexpr double most_weight = 1e30;

Point read_bound(const ModelPart& part, const Feature& feature) {
    if (feature.has_categories()) {
        const auto found =
            std::find(feature.categories.begin(), feature.categories.end(), part.text());
        if (found == feature.categories.end()) {
            part.refuse(concat("is not a category of ", in_quotes(feature.name)));
        }
        return {found - feature.categories.begin()};
    }
    const std::optional<Point> bound = parse_point(feature.type, part.text());
    if (!bound ||
        (feature.type == Type::Integer && point_text(feature.type, *bound) != part.text())) {
        part.refuse(concat("is not a threshold of type ", type_name(feature.type)));
    }
    return *bound;
}

Branch read_branch(const ModelPart& part, const Feature& feature) {
    if (part.is_null()) {
        return {};
    }
    if (feature.ordered && !part.is_array()) {
        return {Branch::Kind::UpTo, read_bound(part, feature), {}};
    }
    Branch branch{Branch::Kind::Among, {}, {}};
    const std::size_t count = part.size(0, feature.ordered ? 0 : feature.categories.size());
    for (std::size_t i = 0; i < count; ++i) {
        branch.categories.push_back(part.at(i).index(feature.categories.size()));
    }
    std::sort(branch.categories.begin(), branch.categories.end());
    return branch;
}

std::vector<ClassWeight> read_classes(const ModelPart& part, std::size_t class_count) {
    std::vector<ClassWeight> classes;
    const auto add = [&](std::size_t label, const ModelPart& weight) {
        if (weight.number(0, most_weight) > 0) {
            classes.push_back({static_cast<std::uint32_t>(label), weight.number(0, most_weight)});
        }
    };
    if (part.is_array()) {
        for (std::size_t label = 0; label < part.size(class_count, class_count); ++label) {
            add(label, part.at(label));
        }
        return classes;
    }
    for (const std::string& key : part.keys()) {
        std::size_t label = class_count;
        std::from_chars(key.data(), key.data() + key.size(), label);
        if (label >= class_count || concat(label) != key) {
            part.refuse(concat("has the key ", in_quotes(key), ", which is no class's number"));
        }
        add(label, part[key]);
    }
    std::sort(classes.begin(), classes.end(),
              [](const ClassWeight& a, const ClassWeight& b) { return a.label < b.label; });
    return classes;
}

class TreeReader {
public:
    TreeReader(const ModelPart& part, const Model& model)
        : model_(model), parent_(part["parent"]), branch_(part["branch"]),
          feature_(part["feature"]), unknown_(part["unknown"]), gain_(part["gain"]),
          weight_(part["weight"]), value_(part["value"]) {}

    Tree read() {
        const std::size_t count = parent_.size(1, limits::nodes);
        for (const ModelPart* column :
             {&branch_, &feature_, &unknown_, &gain_, &weight_, &value_}) {
            tree_.nodes.resize(column->size(count, count));
        }
        for (NodeId id = 0; id < count; ++id) {
            attach(id);
            read_contents(id);
        }
        for (NodeId id = 0; id < count; ++id) {
            check_test(id);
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
            node.gain = gain_.at(id).number(0, std::numeric_limits<double>::max());
            if (!unknown_.at(id).is_null()) {
                node.unknown_child = unknown_.at(id).index(tree_.nodes.size());
            }
        }
        node.weight = weight_.at(id).number(least_weight, most_weight);
        node.classes = read_classes(value_.at(id), model_.target.classes.size());
        double sum = 0;
        for (const ClassWeight& part : node.classes) {
            sum += part.weight;
        }
        if (std::abs(sum - node.weight) > 1e-9 * node.weight) {
            value_.at(id).refuse(
                concat("adds up to ", sum, ", not the node's weight ", node.weight));
        }
    }

    void check_test(NodeId id) const {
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
        std::vector<std::uint32_t> categories;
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
            categories.insert(categories.end(), branch.categories.begin(), branch.categories.end());
        }
        std::sort(categories.begin(), categories.end());
        if (std::adjacent_find(categories.begin(), categories.end()) != categories.end()) {
            feature_.at(id).refuse("is tested with a category in two branches");
        }
        if (model_.features[node.feature].ordered && !has_rest) {
            feature_.at(id).refuse("is tested with no branch for the highest values");
        }
    }

    const Model& model_;
    ModelPart parent_, branch_, feature_, unknown_, gain_, weight_, value_;
    Tree tree_;
    std::vector<NodeId> path_; // from the root to the last node read
};

} // namespace

Tree read_tree(const ModelPart& part, const Model& model) {
    return TreeReader(part, model).read();
}

} // namespace dt
