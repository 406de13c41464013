#include "core/import/onnx/unfolding.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/limits.hpp"
#include "core/foreign/refusals.hpp"

namespace dt::onnx::reading {
namespace {

// A path with more nodes than the file has must meet one of them twice.
void check_path(std::size_t length, const Ensemble& ensemble) {
    if (length > ensemble.nodes.size()) {
        refuse_damaged("the nodes of a tree form a cycle");
    }
}

} // namespace

void Unfolding::count_nodes(std::size_t count) {
    budget_.spend(count * sizeof(ForeignNode));
    check_count(nodes_ += count, limits::nodes, "or more nodes");
}

// The older operators have no sets, so converters write a chain of tests with one true child.
EnsembleNode Unfolding::join_equalities(EnsembleNode split, Buffer<double>& members) {
    const EnsembleNode* link = &split;
    for (std::size_t length = 1; link->comparison == Comparison::Among &&
                                 link->feature == split.feature && link->if_true == split.if_true;
         ++length) {
        check_path(length, ensemble_);
        budget_.spend(std::uint64_t{16} * (link->count + 1));
        for (const double member : ensemble_.operands_of(*link)) {
            if (!std::isnan(member)) {
                members.push_back(member);
            }
        }
        split.missing_is_true |= link->missing_is_true;
        split.if_false = link->if_false;
        link = &ensemble_.nodes[split.if_false];
    }
    std::ranges::sort(members);
    return split;
}

UnfoldedTree Unfolding::tree_at(std::uint32_t root) {
    struct Pending {
        std::uint32_t source;
        NodeId id;
        std::uint32_t depth;
    };
    UnfoldedTree unfolded;
    Buffer<ForeignNode>& nodes = unfolded.tree.nodes;
    count_nodes(1);
    nodes.emplace_back();
    Buffer<Pending> pending{{root, 0, 1}};
    while (!pending.empty()) {
        const Pending next = pending.back();
        pending.pop_back();
        check_path(next.depth, ensemble_);
        EnsembleNode source = ensemble_.nodes[next.source];
        if (source.comparison == Comparison::Leaf) {
            budget_.spend(source.count * sizeof(LeafWeight));
            unfolded.leaves.push_back({next.id, ensemble_.weights_of(source)});
            continue;
        }
        if (source.if_true == source.if_false) { // TreeEnsemble writes a lone leaf so.
            budget_.spend(4);
            pending.push_back({source.if_true, next.id, next.depth + 1});
            continue;
        }
        Buffer<double> members;
        std::span<const double> operands = ensemble_.operands_of(source);
        if (source.comparison == Comparison::Among) {
            source = join_equalities(source, members);
            operands = members;
        }
        ColumnSplit split = splits_.of(
            {inputs_[source.feature], source.comparison, source.missing_is_true, operands});
        budget_.spend(split.node.codes.size() * sizeof(std::uint32_t));
        count_nodes(2);
        const NodeId left = split.node.left = nodes.size();
        const NodeId right = split.node.right = left + 1;
        nodes[next.id] = std::move(split.node);
        nodes.resize(nodes.size() + 2);
        pending.push_back({source.if_false, split.true_is_left ? right : left, next.depth + 1});
        pending.push_back({source.if_true, split.true_is_left ? left : right, next.depth + 1});
    }
    nodes.shrink_to_fit();
    return unfolded;
}

} // namespace dt::onnx::reading
