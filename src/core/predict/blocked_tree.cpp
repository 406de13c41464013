#include "core/predict/blocked_tree.hpp"

#include "core/base/interrupts.hpp"

namespace dt {

BlockedTree::Builder::Builder(const Tree& tree) : tree_(&tree) {
    definitions_.reserve(tree.nodes.size());
    for (const Node& node : tree.nodes) {
        definitions_.emplace_back(node.is_leaf() ? Link::Leaf : Link::Node, definitions_.size());
    }
}

BlockedTree::Link BlockedTree::Builder::fork(Test test, Link no, Link yes) {
    forks_.push_back({test, {no, yes}});
    return {Link::Fork, forks_.size() - 1};
}

BlockedTree::Link BlockedTree::Builder::table(std::uint16_t word,
                                              std::span<const NodeId> children) {
    const Link start(Link::Table, result_.tables_.size());
    result_.tables_.emplace_back(Link::Nowhere, word);
    for (const NodeId child : children) {
        result_.tables_.push_back(Link::to(child));
    }
    return start;
}

BlockedTree::Link BlockedTree::Builder::resolve(Link link) const {
    return link.kind() == Link::Node ? definitions_[link.index()] : link;
}

// Makes the link one that a walk can follow, for which a fork must head a block.
BlockedTree::Link BlockedTree::Builder::place(Link link) {
    link = resolve(link);
    if (link.kind() != Link::Fork) {
        return link;
    }
    Link& block = forks_[link.index()].block;
    if (block.kind() == Link::Nowhere) {
        block = {Link::Block, heads_.size()};
        heads_.push_back(link.index());
    }
    return block;
}

BlockedTree::Block BlockedTree::Builder::block_under(const Fork& head) {
    Block block;
    block.set(0, head.test);
    for (std::size_t side = 0; side < 2; ++side) {
        const Link link = resolve(head.sides[side]);
        const Fork below =
            link.kind() == Link::Fork ? forks_[link.index()] : Fork{{}, {link, link}};
        block.set(1 + side, below.test);
        block.links[2 * side] = place(below.sides[0]);
        block.links[2 * side + 1] = place(below.sides[1]);
    }
    return block;
}

BlockedTree BlockedTree::Builder::finish() && {
    result_.starts_.resize(definitions_.size());
    result_.starts_.front() = place(Link::to(0));
    for (NodeId node = 0; node < definitions_.size(); ++node) {
        if (definitions_[node].kind() == Link::Node) {
            for (const NodeId child : tree_->nodes[node].children) {
                result_.starts_[child] = place(Link::to(child));
            }
        }
    }
    for (Link& entry : result_.tables_) {
        entry = place(entry);
    }
    // Blocks lie level by level, so that the top stays in the cache.
    while (result_.blocks_.size() < heads_.size()) {
        check_interrupts();
        result_.blocks_.push_back(block_under(forks_[heads_[result_.blocks_.size()]]));
    }
    return std::move(result_);
}

} // namespace dt
