#include "core/predict/packed_trees.hpp"

#include <array>
#include <numeric>

#include "core/base/interrupts.hpp"

namespace dt {

PackedTrees::PackedTrees(const Model& model, std::span<const std::uint32_t> tested,
                         std::span<const std::uint32_t> input_of) {
    for (const std::uint32_t feature : tested) {
        scales_.push_back({&model.features[feature], {}});
    }
    for (const Tree& tree : model.trees) {
        check_interrupts();
        for (const Node& node : std::span(tree.nodes).subspan(1)) {
            if (node.branch.kind == Branch::Kind::UpTo) {
                scales_[input_of[tree.nodes[node.parent].feature]].thresholds.push_back(
                    node.branch.bound);
            }
        }
    }
    for (auto& [feature, thresholds] : scales_) {
        check_interrupts();
        std::sort(thresholds.begin(), thresholds.end());
        thresholds.erase(std::unique(thresholds.begin(), thresholds.end()), thresholds.end());
        thresholds.shrink_to_fit();
    }
    for (const Tree& tree : model.trees) {
        check_interrupts();
        add_tree(model, tree, input_of);
    }
}

void PackedTrees::add_tree(const Model& model, const Tree& tree,
                           std::span<const std::uint32_t> input_of) {
    const auto root = static_cast<StepId>(steps_.size());
    roots_.push_back(root);
    std::vector<NodeId> order{0};
    for (StepId i = 0; i < order.size(); ++i) {
        const Node& node = tree.nodes[order[i]];
        if (model.holds_numbers()) {
            numbers_.push_back(node.value);
        } else {
            if (node.is_leaf()) {
                node.for_each_probability([&](std::uint32_t label, double share) {
                    shares_.push_back({label, share});
                });
            }
            first_shares_.push_back(shares_.size());
        }
        Step& step = steps_.emplace_back();
        step.first_child = root + (node.is_leaf() ? i : static_cast<StepId>(order.size()));
        if (node.is_leaf()) {
            continue;
        }

        // The first child takes the lower values, or the categories that are not listed.
        std::array<NodeId, 2> children{node.children[0], node.children[1]};
        if (tree.nodes[children[0]].branch.kind == Branch::Kind::Among) {
            std::swap(children[0], children[1]);
        }
        order.insert(order.end(), children.begin(), children.end());
        const bool unknown_is_second =
            children[1] ==
            (node.unknown_child != no_node ? node.unknown_child : tree.heaviest_child(node));
        const std::uint32_t input = input_of[node.feature];
        const Branch& first = tree.nodes[children[0]].branch;
        const auto& [feature, thresholds] = scales_[input];
        const bool is_ordered = feature->ordered;
        step.bin = 2 * input + (is_ordered && unknown_is_second ? 1 : 0);
        if (first.kind == Branch::Kind::UpTo) {
            step.bound =
                1 + (std::ranges::lower_bound(thresholds, first.bound) - thresholds.begin());
        } else if (is_ordered) {
            step.bound = UINT32_MAX - 1;
        } else {
            std::vector<std::uint32_t> seconds(unknown_is_second ? 1 : 0, 0);
            for (const std::uint32_t category : tree.nodes[children[1]].branch.categories) {
                seconds.push_back(category + 1);
            }
            add_categories(step, seconds, feature->categories.size() + 1);
        }
    }
}

void PackedTrees::add_categories(Step& step, std::span<const std::uint32_t> bins,
                                 std::size_t categories) {
    constexpr std::size_t spare_words = 16;
    constexpr std::size_t most_words = INT32_MAX / 64;
    const std::size_t words = categories / 32 + 1;
    if (words > spare_words + bins.size() || bits_.size() > most_words) {
        step.bits = -static_cast<std::int32_t>(lists_.size());
        lists_.emplace_back(bins.begin(), bins.end());
        return;
    }
    step.bits = static_cast<std::int32_t>(32 * bits_.size());
    bits_.resize(bits_.size() + words);
    for (const std::uint32_t bin : bins) {
        bits_[(step.bits + bin) / 32] |= 1U << bin % 32;
    }
}

std::vector<std::size_t> PackedTrees::value_counts() const {
    std::vector<std::size_t> counts;
    for (const auto& [feature, thresholds] : scales_) {
        // One more is the unknown, and one lies above all thresholds or is a new category.
        counts.push_back(2 + (feature->ordered ? thresholds.size() : feature->categories.size()));
    }
    return counts;
}

void PackedTrees::rank(std::span<const Input> inputs, std::uint32_t* bins) const {
    for (const Input* input = inputs.data(); const auto& [feature, thresholds] : scales_) {
        const auto [point, known] = *input++;
        const std::uint32_t place =
            1 + (feature->ordered ? std::ranges::lower_bound(thresholds, point) - thresholds.begin()
                                  : point.key);
        *bins++ = known ? place : 0;
        *bins++ = known ? place : UINT32_MAX;
    }
}

// A step waits on memory, so the trees of a batch take turns, and each drops out at its leaf.
void PackedTrees::walk(const std::uint32_t* bins, std::span<StepId> steps) const {
    constexpr std::size_t batch = 128;
    std::array<StepId*, batch> walking;
    for (std::size_t first = 0; first < steps.size(); first += batch) {
        std::size_t count = std::min(batch, steps.size() - first);
        std::iota(walking.begin(), walking.begin() + count, &steps[first]);
        while (count > 0) {
            const std::span<StepId*> turn = std::span(walking).first(std::exchange(count, 0));
            for (StepId* at : turn) {
                *at = next(*at, bins);
                walking[count] = at;
                count += is_leaf(*at) ? 0 : 1;
            }
        }
    }
}

} // namespace dt
