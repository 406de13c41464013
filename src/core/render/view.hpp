// The part of a model that a reader asked to see.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/model/model.hpp"

namespace dt {

struct Extent {
    std::optional<std::int64_t> max_depth;
    std::optional<std::int64_t> tree;
};

// How a picture or the page presents that part.
struct Presentation {
    std::optional<std::string> title = {};
    std::optional<std::uint32_t> featured = {}; // the class whose share and lift the leaves give
    std::string origin = {};                    // which of an ensemble's trees the model is
};

// The deepest level to show. Throws if it is negative.
std::int64_t depth_limit(Extent extent);

// One of an ensemble's trees as a model of its own, whose target's name says which it is. A tree of
// boosting predicts the number that it adds to its margin. Throws if none is chosen.
Model chosen_tree(const Model& ensemble, std::optional<std::int64_t> index);

class View {
public:
    // Throws if the depth is negative or needs weights that the model lacks, or without such a
    // tree.
    View(const Model& whole, Extent extent);

    // Shows one of an ensemble's trees at its full depth.
    View(const Model& whole, const Tree& one) : model(whole), tree(one), max_depth_(INT64_MAX) {}

    const Model& model;
    const Tree& tree;

    [[nodiscard]] bool shows_children(const Node& node) const {
        return !node.is_leaf() && node.depth < max_depth_;
    }
    [[nodiscard]] std::size_t leaves_under(NodeId node) const;

    // Calls enter(node) before the nodes shown below it, and leave(node) after them.
    template <class Enter, class Leave>
    void walk(Enter enter, Leave leave) const {
        std::vector<NodeId> path;
        for (NodeId id = 0; id < tree.nodes.size(); ++id) {
            if (tree.nodes[id].depth > max_depth_) {
                continue;
            }
            for (; path.size() > tree.nodes[id].depth; path.pop_back()) {
                leave(path.back());
            }
            enter(id);
            path.push_back(id);
        }
        for (; !path.empty(); path.pop_back()) {
            leave(path.back());
        }
    }

private:
    std::int64_t max_depth_;
};

} // namespace dt
