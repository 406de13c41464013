#include "core/foreign/tree_conversion.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/interrupts.hpp"
#include "core/base/limits.hpp"
#include "core/foreign/refusals.hpp"

namespace dt {
namespace {

// A stored node must weigh something, and this is read as no rows.
constexpr double next_to_nothing = 1e-12;

// The threshold alone sends 0 another way than it sends the unknown.
bool parts_zero_from_missing(const ForeignNode& split) {
    return split.threshold && (0 <= *split.threshold) != split.missing_goes_left;
}

bool takes_nothing(const Branch& branch) {
    return branch.kind == Branch::Kind::Among && branch.categories.empty();
}

// Sorts the weights by class, and adds up those of one class.
void merge_classes(SmallVector<ClassWeight>& classes) {
    std::ranges::sort(classes, {}, &ClassWeight::label);
    std::size_t kept = 0;
    for (const ClassWeight part : classes) {
        if (kept > 0 && classes[kept - 1].label == part.label) {
            classes[kept - 1].weight += part.weight;
        } else {
            classes[kept++] = part;
        }
    }
    classes.resize(kept);
}

} // namespace

TreeConversion::TreeConversion(const ForeignModel& foreign, std::span<const std::uint32_t> classes,
                               Model& model, memory::Account& account)
    : foreign_(foreign), classes_(classes), model_(model), account_(account) {
    for (const ForeignTree& tree : foreign.trees) {
        for (const ForeignNode& node : tree.nodes) {
            if (node.zero_is_missing && parts_zero_from_missing(node) &&
                node.feature < model.features.size() && model.features[node.feature].ordered) {
                model.features[node.feature].zero_is_missing = true;
            }
        }
    }
}

double TreeConversion::checked_term(double number) const {
    const double largest =
        model_.has_single_precision() ? limits::single_size : limits::target_size;
    if (std::isnan(number) || std::abs(number) > largest) {
        refuse_damaged("it has the value ", number, ", which is not within ", largest, " of 0");
    }
    return number + 0.0;
}

std::vector<std::uint32_t> TreeConversion::left_categories(const ForeignNode& split) const {
    const Feature& feature = model_.features[split.feature];
    const std::vector<std::string>& names = feature.categories;
    const bool is_named = foreign_.features[split.feature].categories.has_value();
    std::vector<std::uint32_t> left;
    if (split.threshold && !is_named) {
        refuse_damaged("it tests ", in_quotes(feature.name), " as a number and as a category");
    }
    for (std::uint32_t code = 0; split.threshold && code < names.size(); ++code) {
        if (code == 0 && split.zero_is_missing ? split.missing_goes_left
                                               : code <= *split.threshold) {
            left.push_back(code);
        }
    }
    const auto by_number = [](const std::string& a, const std::string& b) {
        return std::pair(a.size(), std::string_view(a)) < std::pair(b.size(), std::string_view(b));
    };
    for (const std::uint32_t code : split.codes) {
        if (is_named && code >= names.size()) {
            throw Error(
                Fault::InvalidArgument,
                concat("the model tests category number ", code, " of ", in_quotes(feature.name),
                       ", but only ", names.size(), " are named"),
                R"(List all of them in the option "categories", as they were numbered in training.)");
        }
        left.push_back(is_named ? code
                                : std::ranges::lower_bound(names, std::to_string(code), by_number) -
                                      names.begin());
    }
    std::ranges::sort(left);
    left.erase(std::unique(left.begin(), left.end()), left.end());
    return left;
}

Branch TreeConversion::left_branch(const ForeignNode& split) const {
    if (split.feature >= model_.features.size()) {
        refuse_damaged("a split tests feature ", split.feature, " of ", model_.features.size());
    }
    if (split.threshold && std::isnan(*split.threshold)) {
        refuse_damaged("a threshold is not a number");
    }
    const Feature& feature = model_.features[split.feature];
    if (!feature.ordered) {
        return {Branch::Kind::Among, {}, left_categories(split)};
    }
    if (feature.zero_is_missing && !split.zero_is_missing &&
        (split.threshold ? parts_zero_from_missing(split) : split.missing_goes_left)) {
        refuse_unsupported(
            concat("a model in which 0 is missing in only some tests of ", in_quotes(feature.name)),
            "Train all its rounds with the same zero_as_missing.");
    }
    return split.threshold ? Branch{Branch::Kind::UpTo, {key_of(*split.threshold)}, {}}
                           : Branch{Branch::Kind::Among, {}, {}};
}

void TreeConversion::fill_leaf(const ForeignNode& leaf, double sign, Node& node) const {
    if (model_.has_weights() && !(leaf.weight >= 0 && leaf.weight <= limits::total_weight)) {
        refuse_damaged("a leaf has the weight ", leaf.weight);
    }
    node.weight = model_.has_weights() ? std::max(leaf.weight, next_to_nothing) : 1;
    if (model_.holds_numbers()) {
        node.value = checked_term(sign * leaf.value);
        return;
    }
    double total = 0;
    for (const auto& [label, share] : leaf.shares) {
        if (label >= classes_.size() || checked_term(share) < 0) {
            refuse_damaged("a leaf gives ", share, " to class ", label, " of ", classes_.size());
        }
        total += share;
    }
    for (const auto& [label, share] : leaf.shares) {
        if (share > 0 && share / total > 1e-200) {
            node.classes.push_back({classes_[label], node.weight * (share / total)});
        }
    }
    if (node.classes.empty()) {
        refuse_damaged("a leaf has no class");
    }
    merge_classes(node.classes);
}

// The files' own inner values mean different things, but the mean of the leaves suits all.
void TreeConversion::fill_split(Tree& tree, Node& node) const {
    const Node& left = tree.nodes[node.children[0]];
    const Node& right = tree.nodes[node.children[1]];
    node.weight = left.weight + right.weight;
    node.value = std::lerp(left.value, right.value, right.weight / node.weight);
    node.classes = left.classes;
    for (const ClassWeight part : right.classes) {
        node.classes.push_back(part);
    }
    merge_classes(node.classes);
    node.gain = node.gain > 0 ? to_digits(std::min(node.gain, 1e200) / node.weight, 7) : 0;
}

Tree TreeConversion::convert(ForeignTree tree, double sign) {
    struct Pending {
        NodeId own;
        NodeId parent;
        Branch branch;
        bool takes_unknown;
    };
    std::vector<Pending> pending{{0, no_node, {}, false}};
    std::vector<bool> is_reached(tree.nodes.size());
    Tree converted;
    std::vector<Node>& nodes = converted.nodes;
    while (!pending.empty()) {
        check_interrupts();
        Pending next = std::move(pending.back());
        pending.pop_back();
        if (next.own >= is_reached.size() || is_reached[next.own]) {
            refuse_damaged("the nodes of a tree do not form a tree");
        }
        is_reached[next.own] = true;
        const ForeignNode& own = tree.nodes[next.own];
        Branch left = own.left == no_node ? Branch() : left_branch(own);
        if (takes_nothing(left) && !own.missing_goes_left) {
            next.own = own.right;
            pending.push_back(std::move(next));
            continue;
        }
        check_count(++nodes_, limits::nodes, "or more nodes");
        constexpr std::size_t bytes_of_json = 128;
        account_.add(sizeof(Node) + bytes_of_json + 16 * left.categories.size());
        const auto id = static_cast<NodeId>(nodes.size());
        Node& node = nodes.emplace_back();
        node.parent = next.parent;
        node.branch = std::move(next.branch);
        if (id > 0) {
            Node& parent = nodes[node.parent];
            check_count(node.depth = parent.depth + 1, limits::depth, "or more levels");
            parent.children.push_back(id);
            parent.unknown_child = next.takes_unknown ? id : parent.unknown_child;
        }
        if (own.left == no_node) {
            fill_leaf(own, sign, node);
            continue;
        }
        node.feature = own.feature;
        node.gain = own.gain;
        pending.push_back({own.right, id, {}, !own.missing_goes_left});
        pending.push_back({own.left, id, std::move(left), own.missing_goes_left});
    }
    for (NodeId id = nodes.size(); id-- > 0;) {
        check_interrupts();
        if (!nodes[id].is_leaf()) {
            fill_split(converted, nodes[id]);
        }
        account_.add(nodes[id].classes.size() * 4 * sizeof(ClassWeight));
    }
    nodes.shrink_to_fit();
    return converted;
}

} // namespace dt
