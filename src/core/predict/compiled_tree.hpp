// A tree laid out for walking.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/model/model.hpp"
#include "core/predict/input.hpp"

namespace dt {

class CompiledTree {
public:
    // `input_of` gives each tested feature's position among the inputs.
    CompiledTree(const Model& model, const Tree& tree, std::span<const std::uint32_t> input_of);

    struct Stop {
        NodeId node;
        bool blends; // the node's value is unknown, and all its children share the row
    };

    // Follows a row from `node` for as long as it takes a single branch.
    [[nodiscard]] Stop descend(NodeId node, const Input* inputs) const {
        while (true) {
            const Split& split = steps_[node].split;
            if (split.routes == 0) {
                return {node, false};
            }
            const NodeId child = next(node, inputs);
            if (child == no_node) {
                return {node, !inputs[split.input].known};
            }
            node = child;
        }
    }

    // Takes one step from an inner node. Returns no_node if the row ends or blends there.
    [[nodiscard]] NodeId next(NodeId node, const Input* inputs) const {
        const Split& split = steps_[node].split;
        const Input& input = inputs[split.input];
        return input.known ? route(split, input.point) : route_unknown(node, inputs);
    }

    // The first of the node's surrogates that has a branch for the row.
    [[nodiscard]] std::optional<std::size_t> deciding_surrogate(NodeId node,
                                                                const Input* inputs) const;

    // Returns the child that the split's own value leads to, or no_node if the row ends or blends
    // there, or if surrogates must decide.
    [[nodiscard]] NodeId child_for(NodeId node, Input input) const {
        const Step& step = steps_[node];
        return input.known            ? route(step.split, input.point)
               : step.surrogates == 0 ? step.unknown
                                      : no_node;
    }

private:
    // Values up to `bound`, and above the previous route's, go to `child`.
    struct Route {
        Point bound;
        NodeId child;
    };
    struct Split {
        std::uint32_t input = 0;
        std::uint32_t first_route = 0;
        std::uint32_t routes = 0; // none at a leaf
    };
    struct Step {
        Split split;
        std::uint32_t first_surrogate = 0;
        std::uint32_t surrogates = 0;
        NodeId unknown = no_node;
    };

    [[nodiscard]] NodeId route(const Split& split, Point point) const {
        const Route* first = routes_.data() + split.first_route;
        return std::partition_point(first, first + split.routes - 1,
                                    [point](const Route& route) { return route.bound < point; })
            ->child;
    }
    [[nodiscard]] NodeId route_unknown(NodeId node, const Input* inputs) const;

    Split add_split(std::uint32_t input, std::span<const NodeId> children,
                    std::span<const Branch* const> branches);

    std::vector<Step> steps_;
    std::vector<Split> surrogates_;
    std::vector<Route> routes_;
};

} // namespace dt
