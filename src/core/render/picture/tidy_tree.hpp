// Spaces a tree's nodes along their levels, in linear time and without recursion.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace dt::picture {

struct Slot {
    std::size_t parent;
    double breadth; // including the gap to its neighbours
};

// Returns each node's centre. Nodes come level by level, the root first and siblings side by side.
// No two of a level overlap, a parent is centred on its outer children, and subtrees lie as close
// as their outlines allow. The least edge is at 0.
std::vector<double> tidy_centres(std::span<const Slot> slots);

} // namespace dt::picture
