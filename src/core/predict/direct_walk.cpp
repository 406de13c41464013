#include "core/predict/direct_walk.hpp"

#include <array>

namespace dt {
namespace {

// Lookup arrays stay in proportion to the model; the levels near the root get them first.
constexpr std::size_t entries_per_node = 64;
constexpr std::size_t spare_entries = 65'536;

// An input is converted first if a row meets at least this many splits on it, on average.
constexpr double least_visits_of_number = 0.01;
constexpr double least_visits_of_other = 0.08;

bool is_cut(const Tree& tree, const Node& node) {
    return node.children.size() == 2 &&
           tree.nodes[node.children[0]].branch.kind == Branch::Kind::UpTo &&
           tree.nodes[node.children[1]].branch.kind == Branch::Kind::Rest;
}

} // namespace

bool DirectWalk::suits(const Predictor& predictor, std::span<const Place> places) {
    for (std::size_t input = 0; input < places.size(); ++input) {
        if (!predictor.converter(input).always_takes(places[input].type)) {
            return false;
        }
    }
    return !predictor.model().is_ensemble() && !predictor.model().trees.empty();
}

DirectWalk::DirectWalk(const Predictor& predictor, std::span<const Place> places)
    : predictor_(&predictor), tree_(&predictor.model().trees.front()),
      step_of_(tree_->nodes.size()) {
    const std::vector<std::optional<std::uint16_t>> operand_of_input = assign_operands(places);
    steps_.resize(tree_->nodes.size());
    Step* unused = steps_.data() + 1;
    for (Step& step : steps_) {
        const Node& node = tree_->nodes[step.node];
        step_of_[step.node] = static_cast<std::uint32_t>(&step - steps_.data());
        step.children = unused;

        for (const NodeId child : node.children) {
            unused++->node = child;
        }
        if (node.is_leaf()) {
            continue;
        }
        step.kind = Kind::Asks;
        if (const auto operand = operand_of_input[input_at(step.node)];
            operand && node.children.size() < no_branch) {
            step.operand_offset = *operand * sizeof(Operand);
            make_direct(step);
        }
    }
}

std::vector<std::optional<std::uint16_t>>
DirectWalk::assign_operands(std::span<const Place> places) {
    std::vector<double> visits(places.size());
    for (NodeId id = 0; id < tree_->nodes.size(); ++id) {
        if (!tree_->nodes[id].is_leaf()) {
            visits[input_at(id)] += tree_->nodes[id].weight / tree_->nodes.front().weight;
        }
    }
    std::vector<std::optional<std::uint16_t>> operands(places.size());
    for (std::uint32_t input = 0; input < places.size(); ++input) {
        const auto [field, type, has_bits, width] = places[input];
        const InputConverter& converter = predictor_->converter(input);
        const Feature& feature = converter.feature();
        const bool is_same =
            type == feature.type || (type == Type::Double && feature.type == Type::Numeric);
        const bool may_lie_between_keys = feature.column_type() == Type::Integer && !is_same;
        const bool is_number = is_same && !feature.has_categories() && !feature.part;
        if (has_bits && is_number && visits[input] >= least_visits_of_number) {
            operands[input] = numbers_.size();
            numbers_.push_back({magnitude_bits(type), field, 64 - width});
        } else if (!may_lie_between_keys && visits[input] >= least_visits_of_other) {
            first_inputs_.push_back(input);
            first_kinds_.push_back({is_same && is_textual(type) ? &converter.categories() : nullptr,
                                    is_number, magnitude_bits(type)});
        }
    }
    for (std::size_t i = 0; i < first_inputs_.size(); ++i) {
        operands[first_inputs_[i]] = numbers_.size() + i;
    }
    operands_.resize(numbers_.size() + first_inputs_.size());
    return operands;
}

void DirectWalk::make_direct(Step& step) {
    const Node& node = tree_->nodes[step.node];
    const Feature& feature = predictor_->model().features[node.feature];
    const auto categories = static_cast<Key>(feature.categories.size()) + 1;
    const std::uint8_t for_unknown = branch_for(step.node, {});
    if (!feature.has_categories() && is_cut(*tree_, node)) {
        static constexpr std::array<std::uint8_t, 6> cut_lookups{0, 0, 1, 0, no_branch, 0};
        step.kind = Kind::Direct;
        step.bound = tree_->nodes[node.children[0]].branch.bound.key;
        step.lookup = &cut_lookups.at(2 * std::min<std::size_t>(for_unknown, 2));
    } else if (feature.has_categories() &&
               lookup_entries_ + categories <= spare_entries + entries_per_node * steps_.size()) {
        std::vector<std::uint8_t>& lookup = lookups_.emplace_back(categories + 1, for_unknown);
        for (Key category = 0; category < categories; ++category) {
            lookup[category + 1] = branch_for(step.node, {{category}, true});
        }
        lookup_entries_ += categories;
        step.kind = Kind::Direct;
        step.lookup = lookup.data();
    }
}

std::uint8_t DirectWalk::branch_for(NodeId id, Input input) const {
    const std::span<const NodeId> children = tree_->nodes[id].children;
    const auto child = std::ranges::find(children, predictor_->tree().child_for(id, input));
    return child == children.end() ? no_branch
                                   : static_cast<std::uint8_t>(child - children.begin());
}

DirectWalk::Operand DirectWalk::operand_of(std::uint32_t input, const Value& value) const {
    const InputConverter& converter = predictor_->converter(input);
    const auto [point, known] = converter.convert(value);
    if (!known) {
        return {};
    }
    return converter.feature().has_categories() ? category_operand(point.key)
                                                : Operand{point.key, 1};
}

DirectWalk::Stop DirectWalk::go_on(NodeId node, const Value& value) const {
    const NodeId child =
        predictor_->tree().child_for(node, predictor_->converter(input_at(node)).convert(value));
    return child == no_node ? Stop{} : run(&steps_[step_of_[child]]);
}

} // namespace dt
