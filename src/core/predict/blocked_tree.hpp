// A tree of yes-or-no tests on an array of words, laid out to be walked two levels at a time.
//
// Each level of a walk waits for the loads of the one above. So a block holds a test and both of
// those below it, and all three are made at once, without a branch.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/model/model.hpp"

namespace dt {

class BlockedTree {
public:
    struct Test {
        Key bound = highest_key;
        std::uint16_t word = 0;
        std::uint8_t shift = 0;

        static Test above(std::uint16_t word, Key bound) { return {bound, word}; }

        // The shift makes the bit the word's sign.
        static Test is_clear(std::uint16_t word, int bit) {
            return {-1, word, static_cast<std::uint8_t>(63 - bit)};
        }
    };

    // Where a walk goes next. It stops at a Leaf, at a Node that it cannot decide, or Nowhere.
    class Link {
    public:
        enum Kind : std::uint8_t { Block, Table, Leaf, Node, Nowhere, Fork };

        Link() = default;
        Link(Kind kind, std::size_t index)
            : bits_(static_cast<std::uint32_t>(index << kind_bits | kind)) {}
        static Link to(NodeId node) { return node == no_node ? Link() : Link(Node, node); }

        [[nodiscard]] Kind kind() const { return static_cast<Kind>(bits_ % (1 << kind_bits)); }
        [[nodiscard]] std::uint32_t index() const { return bits_ >> kind_bits; }

        // Both links are put in registers, or the compiler would branch to skip the work for one.
        static Link select(bool condition, Link if_true, Link if_false) {
            asm("" : : "r"(if_true.bits_), "r"(if_false.bits_));
            return __builtin_expect_with_probability(condition, true, 0.5) ? if_true : if_false;
        }

        // This is items[index()] for a link to a block, whose kind is 0, without the shifts.
        template <class Item>
        [[nodiscard]] const Item& item_of(const Item* items) const {
            return *reinterpret_cast<const Item*>(reinterpret_cast<const char*>(items) +
                                                  bits_ * (sizeof(Item) >> kind_bits));
        }

    private:
        static constexpr int kind_bits = 3;
        std::uint32_t bits_ = Nowhere;
    };

    class Builder;

    // The node must be the root, or the child of one at which a walk stops.
    [[nodiscard]] [[gnu::always_inline]] Link walk_from(NodeId node, const Key* words) const {
        Link link = starts_[node];
        while (true) {
            for (const Block* blocks = blocks_.data(); link.kind() == Link::Block;) {
                link = link.item_of(blocks).next(words);
            }
            if (link.kind() != Link::Table) [[likely]] {
                return link;
            }
            const Link* table = &tables_[link.index()];
            link = table[1 + words[table->index()]];
        }
    }

private:
    // The first test chooses which of the other two counts.
    struct alignas(64) Block {
        std::array<Key, 3> bounds{};
        std::array<std::uint16_t, 3> words{};
        std::array<std::uint8_t, 3> shifts{};
        std::array<Link, 4> links;

        void set(std::size_t at, Test test) {
            bounds[at] = test.bound;
            words[at] = test.word;
            shifts[at] = test.shift;
        }

        [[nodiscard]] Link next(const Key* row) const {
            const auto after = [&](std::size_t at, Link no, Link yes) {
                return Link::select(row[words[at]] << shifts[at] > bounds[at], yes, no);
            };
            return after(0, after(1, links[0], links[1]), after(2, links[2], links[3]));
        }
    };

    std::vector<Block> blocks_;
    std::vector<Link> tables_; // Each starts with an entry whose index is that of its word.
    std::vector<Link> starts_; // for each node
};

// Takes a tree's splits in any order. A walk stops at an inner node that is not defined.
class BlockedTree::Builder {
public:
    explicit Builder(const Tree& tree);

    Link fork(Test test, Link no, Link yes);

    // The word's value is a position among the children.
    Link table(std::uint16_t word, std::span<const NodeId> children);

    void define(NodeId node, Link link) { definitions_[node] = link; }

    [[nodiscard]] BlockedTree finish() &&;

private:
    struct Fork {
        Test test;
        std::array<Link, 2> sides;
        Link block = {}; // if it heads one
    };

    [[nodiscard]] Link resolve(Link link) const;
    Link place(Link link);
    Block block_under(const Fork& head);

    const Tree* tree_;
    std::vector<Link> definitions_;
    std::vector<Fork> forks_;
    std::vector<std::uint32_t> heads_; // the fork of each block
    BlockedTree result_;
};

} // namespace dt
