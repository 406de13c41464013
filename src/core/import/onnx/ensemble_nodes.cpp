// The nodes and leaves of the tree operators, which lie in parallel lists.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/base/interrupts.hpp"
#include "core/base/limits.hpp"
#include "core/foreign/refusals.hpp"
#include "core/import/onnx/ensemble.hpp"

namespace dt::onnx::reading {
namespace {

// TreeEnsemble numbers its modes in this order.
constexpr std::array<std::string_view, 7> mode_names{"BRANCH_LEQ",   "BRANCH_LT", "BRANCH_GTE",
                                                     "BRANCH_GT",    "BRANCH_EQ", "BRANCH_NEQ",
                                                     "BRANCH_MEMBER"};
constexpr std::size_t not_equal_mode = 5;
constexpr std::size_t member_mode = 6;

Buffer<double> list_of(const Operator& op, std::string_view name, std::size_t length) {
    Buffer<double> list = op.numbers(name);
    if (list.size() != length) {
        op.refuse_malformed(concat("has ", list.size(), " ", name, " instead of ", length));
    }
    return list;
}

Buffer<double> missing_tracks(const Operator& op, std::size_t nodes) {
    Buffer<double> tracks = op.numbers("nodes_missing_value_tracks_true");
    if (tracks.size() > nodes) {
        op.refuse_malformed("has more missing tracks than nodes");
    }
    tracks.resize(nodes, 0);
    return tracks;
}

std::uint32_t feature_in(double number, std::size_t width) {
    if (number >= static_cast<double>(width)) {
        throw Error(
            Fault::DamagedModel,
            concat("the trees test value number ", number, " of a row that has only ", width),
            "The converter may have left out columns, as skl2onnx does those of an imputer's "
            "add_indicator.");
    }
    return position(number, width, "features");
}

// A test for inequality is one for equality with the branches swapped, and NaN always passes it.
void add_split(EnsembleNode split, std::size_t mode, std::span<const double> operands,
               Ensemble& ensemble) {
    split.comparison = std::min(static_cast<Comparison>(mode), Comparison::Among);
    if (mode == not_equal_mode) {
        std::swap(split.if_true, split.if_false);
        split.missing_is_true = false;
    }
    split.first = ensemble.operands.size();
    split.count = operands.size();
    ensemble.operands.insert(ensemble.operands.end(), operands.begin(), operands.end());
    ensemble.nodes.push_back(split);
}

// Finds a node's place in the lists from the ids of its tree and itself.
class NodePlaces {
public:
    NodePlaces(const Buffer<double>& trees, const Buffer<double>& ids) {
        for (std::uint32_t place = 0; place < ids.size(); ++place) {
            if (std::isnan(trees[place]) || std::isnan(ids[place])) {
                refuse_damaged("the id of a node is not a number");
            }
            entries_.push_back({{trees[place], ids[place]}, place});
        }
        was_sorted_ = std::ranges::is_sorted(entries_, {}, &Entry::id);
        if (!was_sorted_) {
            std::ranges::sort(entries_, {}, &Entry::id);
        }
        if (std::ranges::adjacent_find(entries_, {}, &Entry::id) != entries_.end()) {
            refuse_damaged("two nodes of a tree have the same id");
        }
    }

    [[nodiscard]] bool was_sorted() const { return was_sorted_; }

    [[nodiscard]] std::uint32_t of(double tree, double node) const {
        check_interrupts();
        const std::pair id(tree, node);
        const auto found = std::ranges::lower_bound(entries_, id, {}, &Entry::id);
        if (found == entries_.end() || found->id != id) {
            refuse_damaged("tree ", tree, " lacks node ", node);
        }
        return found->place;
    }

private:
    struct Entry {
        std::pair<double, double> id;
        std::uint32_t place;
    };
    Buffer<Entry> entries_;
    bool was_sorted_ = false;
};

void read_weights(const Operator& op, std::string_view prefix, const NodePlaces& places,
                  Ensemble& ensemble) {
    const Buffer<double> targets = op.numbers(concat(prefix, "_ids"));
    const Buffer<double> trees = list_of(op, concat(prefix, "_treeids"), targets.size());
    const Buffer<double> ids = list_of(op, concat(prefix, "_nodeids"), targets.size());
    const Buffer<double> values = list_of(op, concat(prefix, "_weights"), targets.size());
    Buffer<std::array<std::uint32_t, 3>> order;
    for (std::uint32_t i = 0; i < targets.size(); ++i) {
        order.push_back(
            {places.of(trees[i], ids[i]), position(targets[i], ensemble.targets, "targets"), i});
    }
    if (!std::ranges::is_sorted(order)) {
        std::ranges::sort(order);
    }
    for (const auto& [place, target, index] : order) {
        EnsembleNode& node = ensemble.nodes[place];
        if (node.comparison != Comparison::Leaf) { // Old converters wrote these, to no effect.
            continue;
        }
        if (node.count > 0 && ensemble.weights.back().target == target) {
            op.refuse("with two weights for one leaf and target");
        }
        node.first = ensemble.weights.size() - node.count++;
        ensemble.weights.push_back({target, values[index]});
    }
}

} // namespace

void read_nodes_by_id(const Operator& op, std::string_view leaf_prefix, std::size_t width,
                      Ensemble& ensemble) {
    const Buffer<std::string_view> modes = op.any_of({"nodes_modes"}).strings;
    const std::size_t count = modes.size();
    check_count(count, limits::nodes, "nodes");
    const Buffer<double> trees = list_of(op, "nodes_treeids", count);
    const NodePlaces places(trees, list_of(op, "nodes_nodeids", count));
    const Buffer<double> features = list_of(op, "nodes_featureids", count);
    const Buffer<double> values = list_of(op, "nodes_values", count);
    const Buffer<double> if_true = list_of(op, "nodes_truenodeids", count);
    const Buffer<double> if_false = list_of(op, "nodes_falsenodeids", count);
    const Buffer<double> tracks = missing_tracks(op, count);
    Buffer<double> tree_ids;
    for (std::uint32_t i = 0; i < count; ++i) {
        if (i == 0 || trees[i] != trees[i - 1]) {
            ensemble.roots.push_back(i);
            tree_ids.push_back(trees[i]);
        }
        const std::size_t mode = std::ranges::find(mode_names, modes[i]) - mode_names.begin();
        if (modes[i] == "LEAF") {
            ensemble.nodes.emplace_back();
        } else if (mode < member_mode) {
            add_split({.missing_is_true = tracks[i] == 1,
                       .feature = feature_in(features[i], width),
                       .if_true = places.of(trees[i], if_true[i]),
                       .if_false = places.of(trees[i], if_false[i])},
                      mode, {&values[i], 1}, ensemble);
        } else {
            op.refuse(concat("with the mode ", in_quotes(modes[i])));
        }
    }
    std::ranges::sort(tree_ids);
    if (std::ranges::adjacent_find(tree_ids) != tree_ids.end()) {
        op.refuse("with the nodes of its trees interleaved");
    }
    ensemble.is_numbered_in_order = places.was_sorted();
    read_weights(op, leaf_prefix, places, ensemble);
}

void read_nodes_by_place(const Operator& op, std::size_t width, Ensemble& ensemble) {
    const Buffer<double> modes = op.numbers("nodes_modes");
    const Buffer<double> weights = op.numbers("leaf_weights");
    const std::size_t count = modes.size();
    check_count(count + weights.size(), limits::nodes, "nodes");
    const Buffer<double> features = list_of(op, "nodes_featureids", count);
    const Buffer<double> values = list_of(op, "nodes_splits", count);
    const Buffer<double> if_true = list_of(op, "nodes_truenodeids", count);
    const Buffer<double> if_false = list_of(op, "nodes_falsenodeids", count);
    const Buffer<double> true_is_leaf = list_of(op, "nodes_trueleafs", count);
    const Buffer<double> false_is_leaf = list_of(op, "nodes_falseleafs", count);
    const Buffer<double> tracks = missing_tracks(op, count);
    const Buffer<double> members = op.numbers("membership_values");
    const auto child = [&](double place, double is_leaf) -> std::uint32_t {
        return is_leaf != 0 ? count + position(place, weights.size(), "leaves")
                            : position(place, count, "nodes");
    };
    auto next_set = members.begin();
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t mode = position(modes[i], mode_names.size(), "modes");
        std::span<const double> operands(&values[i], 1);
        if (mode == member_mode) { // NaN ends each set.
            const auto end = std::find_if(next_set, members.end(),
                                          [](double member) { return std::isnan(member); });
            operands = std::span(members).subspan(next_set - members.begin(), end - next_set);
            next_set = end == members.end() ? end : end + 1;
        }
        add_split({.missing_is_true = tracks[i] == 1,
                   .feature = feature_in(features[i], width),
                   .if_true = child(if_true[i], true_is_leaf[i]),
                   .if_false = child(if_false[i], false_is_leaf[i])},
                  mode, operands, ensemble);
    }
    const Buffer<double> targets = list_of(op, "leaf_targetids", weights.size());
    for (std::uint32_t i = 0; i < weights.size(); ++i) {
        ensemble.nodes.push_back({.first = i, .count = 1});
        ensemble.weights.push_back({position(targets[i], ensemble.targets, "targets"), weights[i]});
    }
    for (const double root : op.numbers("tree_roots")) {
        ensemble.roots.push_back(position(root, count, "nodes"));
    }
}

} // namespace dt::onnx::reading
