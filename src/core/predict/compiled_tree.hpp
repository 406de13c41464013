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
            const Step& step = steps_[node];
            if (step.routes == 0) {
                return {node, false};
            }
            const Input& input = inputs[step.input];
            const NodeId next = input.known ? route(step, input.point) : step.unknown;
            if (next == no_node) {
                return {node, !input.known};
            }
            node = next;
        }
    }

private:
    // Values up to `bound`, and above the previous route's, go to `child`.
    struct Route {
        Point bound;
        NodeId child;
    };
    struct Step {
        std::uint32_t input = 0;
        std::uint32_t first_route = 0;
        std::uint32_t routes = 0; // none at a leaf
        NodeId unknown = no_node;
    };

    [[nodiscard]] NodeId route(const Step& step, Point point) const {
        const Route* first = routes_.data() + step.first_route;
        return std::partition_point(first, first + step.routes - 1,
                                    [point](const Route& route) { return route.bound < point; })
            ->child;
    }

    void add_routes(const Tree& tree, const Node& node);

    std::vector<Step> steps_;
    std::vector<Route> routes_;
};

} // namespace dt
