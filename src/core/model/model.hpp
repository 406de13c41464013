// A model as it is stored; docs/model-format.md describes its JSON form.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/data/feature.hpp"
#include "core/data/key.hpp"

namespace dt {

constexpr int model_format = 1;

using NodeId = std::uint32_t;
constexpr NodeId no_node = UINT32_MAX;

// The values of its parent's feature that lead to a node.
struct Branch {
    enum class Kind : std::uint8_t {
        UpTo,  // above the previous branch's bound, and up to this one's
        Among, // these categories; with none, only the unknown can come here
        Rest,  // every known value that no other branch takes
    };

    Kind kind = Kind::Rest;
    Point bound;
    std::vector<std::uint32_t> categories; // ascending
};

struct ClassWeight {
    std::uint32_t label;
    double weight;
};

struct Node {
    NodeId parent = no_node;
    std::uint32_t depth = 0;
    Branch branch;

    // The node's test. A known value that no child takes ends here, as if in an empty leaf.
    std::vector<NodeId> children;
    std::uint32_t feature = 0;
    NodeId unknown_child = no_node; // without one, Model::blends decides
    double gain = 0;

    double weight = 0;
    std::vector<ClassWeight> classes; // those present, ascending

    [[nodiscard]] bool is_leaf() const { return children.empty(); }
};

// Nodes in preorder: the root is first, and a subtree is one stretch.
struct Tree {
    std::vector<Node> nodes;

    [[nodiscard]] std::size_t leaves() const;
    [[nodiscard]] std::size_t depth() const;
    [[nodiscard]] NodeId heaviest_child(const Node& node) const;
};

struct Model {
    std::string algorithm;
    Target target;
    std::optional<std::string> weight_column;
    std::vector<Feature> features;
    std::string options; // a JSON object
    std::vector<Tree> trees;

    // The two options that prediction obeys.
    bool blends = false; // an unknown goes down every branch, not just the heaviest
    bool refuses_unseen = false;

    // The class to predict, given those with any weight, in ascending order.
    [[nodiscard]] std::uint32_t decide(std::span<const ClassWeight> classes) const;

    // The training weight at the node that its own prediction gets wrong.
    [[nodiscard]] double errors(const Node& node) const;
};

// A threshold as it is written: in the feature's type, or the category at that position.
std::string threshold_text(const Feature& feature, Point bound);

} // namespace dt
