// Packs an ensemble's trees.
#include <array>
#include <bit>

#include "core/base/interrupts.hpp"
#include "core/base/limits.hpp"
#include "core/predict/packed_trees.hpp"

namespace dt {

static_assert(limits::classes <= UINT16_MAX);

PackedTrees::Builder::Builder(const Model& model)
    : model_(&model), features_(model.features.size()) {}

void PackedTrees::Builder::add(const Tree& tree) {
    const std::size_t count = tree.nodes.size();
    Packed& packed = packed_.trees_.emplace_back();
    packed.steps.resize(count);
    packed.covers.resize(count, 1);
    constexpr NodeId nodes_between_interrupts = 64;
    labels_.clear();
    probabilities_.clear();
    step_of_node_.assign(count, 0);
    std::uint32_t unused = 1;
    for (NodeId id = 0; id < count; ++id) {
        if (id % nodes_between_interrupts == 0) {
            check_interrupts();
        }
        const Node& node = tree.nodes[id];
        Step& step = packed.steps[step_of_node_[id]];
        if (node.is_leaf()) {
            add_leaf(node, step);
            continue;
        }
        // The first child takes the lower values, or the categories that are not listed.
        std::array<NodeId, 2> children{node.children[0], node.children[1]};
        if (tree.nodes[children[0]].branch.kind == Branch::Kind::Among) {
            std::swap(children[0], children[1]);
        }
        step.to_children = unused - step_of_node_[id];
        const double weight = tree.nodes[children[0]].weight + tree.nodes[children[1]].weight;
        for (const NodeId child : children) {
            packed.covers[unused] = tree.nodes[child].weight / weight;
            step_of_node_[child] = unused++;
        }
        add_test(tree, node, children, step);
    }
    packed.labels = labels_;
    packed.probabilities = probabilities_;
    packed_.bytes_ += sizeof(Packed) + count * (sizeof(Step) + sizeof(double)) +
                      labels_.size() * (sizeof(std::uint16_t) + sizeof(double));
}

void PackedTrees::Builder::add_leaf(const Node& node, Step& step) {
    if (model_->holds_numbers()) {
        step.number = node.value;
        return;
    }
    const auto first = static_cast<std::uint32_t>(labels_.size());
    node.for_each_probability([&](std::uint32_t label, double probability) {
        labels_.push_back(label);
        probabilities_.push_back(probability);
    });
    step.classes = {first, static_cast<std::uint32_t>(labels_.size() - first)};
}

void PackedTrees::Builder::add_test(const Tree& tree, const Node& node,
                                    std::span<const NodeId, 2> children, Step& step) {
    const Feature& feature = model_->features[node.feature];
    std::optional<Tested>& tested = features_[node.feature];
    if (!tested) {
        tested = Tested{};
    }
    const bool unknown_is_second =
        children[1] ==
        (node.unknown_child != no_node ? node.unknown_child : tree.heaviest_child(node));
    step.test.bin = 2 * node.feature + (feature.ordered && unknown_is_second ? 1 : 0);
    if (const Branch& first = tree.nodes[children[0]].branch; first.kind == Branch::Kind::UpTo) {
        step.test.bound = number_of_threshold(*tested, first.bound);
    } else if (feature.ordered) {
        step.test.bound = UINT32_MAX - 1;
    } else {
        second_bins_.assign(unknown_is_second ? 1 : 0, 0);
        for (const std::uint32_t category : tree.nodes[children[1]].branch.categories) {
            second_bins_.push_back(category + 1);
        }
        add_categories(step, feature.categories.size() + 1);
    }
}

std::uint32_t PackedTrees::Builder::number_of_threshold(Tested& feature, Point threshold) {
    const std::array entry{threshold.key, static_cast<Key>(threshold.beyond)};
    const std::uint32_t number =
        feature.numbers.add({reinterpret_cast<const char*>(entry.data()), sizeof entry});
    if (number == feature.thresholds.size()) {
        feature.thresholds.push_back(threshold);
        packed_.bytes_ += sizeof threshold + 2 * sizeof(Key); // which allows for padding
    }
    return number;
}

void PackedTrees::Builder::add_categories(Step& step, std::size_t categories) {
    constexpr std::size_t spare_words = 16;
    constexpr std::size_t most_words = INT32_MAX / 64;
    std::vector<std::uint32_t>& bits = packed_.bits_;
    const std::size_t words = categories / 32 + 1;
    if (words > spare_words + second_bins_.size() || bits.size() > most_words) {
        step.bits = -static_cast<std::int32_t>(packed_.lists_.size());
        packed_.lists_.push_back(second_bins_);
        constexpr std::size_t for_each_list = 48;
        packed_.bytes_ += for_each_list + second_bins_.size() * sizeof(std::uint32_t);
        return;
    }
    step.bits = static_cast<std::int32_t>(32 * bits.size());
    bits.resize(bits.size() + words);
    packed_.bytes_ += words * sizeof(std::uint32_t);
    for (const std::uint32_t bin : second_bins_) {
        bits[(step.bits + bin) / 32] |= 1U << bin % 32;
    }
}

PackedTrees PackedTrees::Builder::finish() && {
    std::vector<std::uint32_t> input_of(features_.size());
    std::vector<std::vector<std::uint32_t>> bins_of_numbers;
    for (std::uint32_t feature = 0; feature < features_.size(); ++feature) {
        const std::optional<Tested>& tested = features_[feature];
        if (!tested) {
            continue;
        }
        check_interrupts();
        input_of[feature] = packed_.tested_.size();
        packed_.tested_.push_back(feature);
        std::vector<std::pair<Point, std::uint32_t>> sorted;
        for (const Point threshold : tested->thresholds) {
            sorted.emplace_back(threshold, sorted.size());
        }
        std::sort(sorted.begin(), sorted.end());
        const Feature& source = model_->features[feature];
        Scale scale{source.ordered, source.categories.size(), std::vector<Point>(sorted.size()),
                    std::vector<Key>(std::bit_ceil(sorted.size() + 1), highest_key)};
        std::vector<std::uint32_t>& bins = bins_of_numbers.emplace_back(sorted.size());
        for (std::uint32_t rank = 0; rank < sorted.size(); ++rank) {
            scale.thresholds[rank] = sorted[rank].first;
            scale.keys[rank] = sorted[rank].first.key;
            bins[sorted[rank].second] = rank + 1;
        }
        packed_.scales_.push_back(std::move(scale));
    }
    for (Packed& tree : packed_.trees_) {
        check_interrupts();
        for (Step& step : tree.steps) {
            if (!step.is_leaf()) {
                const std::uint32_t input = input_of[step.input()];
                const std::vector<std::uint32_t>& bins = bins_of_numbers[input];
                const auto [bin, bound] = step.test;
                step.test = {2 * input + bin % 2, bound < bins.size() ? bins[bound] : bound};
            }
        }
    }
    packed_.bits_.shrink_to_fit();
    return std::move(packed_);
}

} // namespace dt
