// How a row whose tested value is unknown is shared among a node's children.
//
// The children are halved again and again, and the halves' results are added up from the leaves.
// Prediction and the SQL export both do just this, so their results agree to the last bit.
#pragma once

#include <array>
#include <span>

#include "core/model/model.hpp"

namespace dt {

struct Half {
    std::span<const NodeId> nodes;
    double share;
};

// Divides two or more siblings in the middle, and gives each half its share of their weight.
inline std::array<Half, 2> halves_of(const Tree& tree, std::span<const NodeId> siblings) {
    const std::size_t middle = siblings.size() / 2;
    std::array<Half, 2> halves{{{siblings.first(middle), 0}, {siblings.subspan(middle), 0}}};
    for (Half& half : halves) {
        for (const NodeId id : half.nodes) {
            half.share += tree.nodes[id].weight;
        }
    }
    const double total = halves[0].share + halves[1].share;
    halves[0].share /= total;
    halves[1].share /= total;
    return halves;
}

} // namespace dt
