// Walks a tree over a row as the host holds it, without the inputs that the row does not need.
//
// A mispredicted branch costs more than converting a value, so the inputs that many rows need are
// converted first, and the splits on them take no branch. For any other the walk stops and
// asks. It gives up where it would need the whole row, as with surrogates or blending.
#pragma once

#include "core/predict/blocked_tree.hpp"
#include "core/predict/predictor.hpp"
#include "core/predict/short_text_map.hpp"

namespace dt {

struct Field {
    std::int64_t bits;
    bool is_null;
};

// Where one of a predictor's inputs lies among a row's fields.
struct Place {
    std::uint16_t field;
    Type type;
    bool has_bits;            // the field's bits are those of a Value
    int width = 64;           // only so many low bits are defined, and they are a signed number
    bool has_varlena = false; // the field points to a text as PostgreSQL stores it
};

// Holds one row at a time. The predictor must outlive it.
class DirectWalk {
public:
    // Skipping a value must not skip an error that it would raise.
    static bool suits(const Predictor& predictor, std::span<const Place> places);

    DirectWalk(const Predictor& predictor, std::span<const Place> places);
    DirectWalk(const DirectWalk&) = delete;
    DirectWalk& operator=(const DirectWalk&) = delete;

    // The inputs that each row starts with, besides its fields.
    [[nodiscard]] std::span<const std::uint32_t> first_inputs() const { return first_inputs_; }

    // A walk stops at a leaf, at a node whose value it needs, or at no_node if it gives up.
    struct Stop {
        NodeId node = no_node;
        bool is_leaf = false;
    };

    // value_of(i) is the value of the i-th first input.
    template <class ValueOf>
    [[nodiscard]] Stop start(const Field* row, ValueOf value_of) {
        for (const Number& number : numbers_) {
            const Value value = value_of(number.first);
            const bool is_nan = !has_key(number.magnitude, value.bits);
            put_number(number.words, is_nan || value.is_null,
                       value.bits ^ (value.bits >> 63 & number.magnitude));
        }
        for (const std::uint32_t first : others_) {
            convert(first_inputs_[first], value_of(first));
        }
        return start_at_fields(row);
    }
    [[nodiscard]] Stop go_on(NodeId node, const Value& value) const;

    [[nodiscard]] std::uint32_t input_at(NodeId node) const {
        return predictor_->input_of(tree_->nodes[node].feature);
    }

private:
    using Link = BlockedTree::Link;
    using Test = BlockedTree::Test;
    using Word = std::uint16_t; // a position in words_

    // A number's key is there twice, as an unknown one is below all bounds or above them all. No
    // bound lies between -0 and 0, so their keys may differ.
    enum NumberWord : Word { UnknownIsLow, UnknownIsHigh, NumberWords };
    static void put_number(Key* words, bool is_unknown, Key key) {
        const Key unknown = -static_cast<Key>(is_unknown); // A NULL is hard to predict.
        const Key low = key ^ ((key ^ lowest_key) & unknown);
        words[UnknownIsLow] = low;
        words[UnknownIsHigh] = low ^ unknown;
    }

    // A category's words are its position plus 1, and then a bit for its side in each two-way
    // split.
    static constexpr Word entry_words = 5;
    using Entry = std::array<Key, entry_words>;
    static void put_entry(Key* words, const Entry& entry) {
        std::memcpy(words, entry.data(), sizeof entry);
    }

    // An input that has words.
    struct Operand {
        Word word;
        std::vector<Entry> entries = {}; // for the unknown, each category, and a new one
        int sides = 0;                   // how many bits of the entries are in use
    };

    // The ways to fill an operand. A Number is one of the first inputs, and the others are fields.
    struct Double {
        Key* words;
        std::size_t field;
    };
    struct Integer {
        Key* words;
        std::size_t field;
        int undefined_bits;
    };
    struct Text {
        Key* words;
        std::size_t field;
        std::uint32_t input;
        Entry unknown;
        ShortTextMap<Entry> entries;
    };
    struct Number {
        Key* words;
        std::size_t first;
        Key magnitude;
    };

    [[nodiscard]] Stop start_at_fields(const Field* row);
    [[nodiscard]] [[gnu::always_inline]] Stop walk_from(NodeId node) const {
        const Link end = blocks_.walk_from(node, words_.data());
        return {end.kind() == Link::Nowhere ? no_node : end.index(), end.kind() == Link::Leaf};
    }
    void convert(std::uint32_t input, const Value& value);
    [[gnu::noinline]] void convert_text(std::uint32_t input, std::string_view text);

    void add_operands(std::span<const Place> places);
    void define_splits();
    void plan_filling(std::uint32_t input, Place place);
    void define_cuts(NodeId id, Word word, BlockedTree::Builder& builder) const;
    void define_subsets(NodeId id, Operand& operand, BlockedTree::Builder& builder) const;

    const Predictor* predictor_;
    const Tree* tree_;
    BlockedTree blocks_;
    std::vector<Key> words_;

    std::vector<Double> doubles_;
    std::vector<Integer> integers_;
    std::vector<Number> numbers_;
    std::vector<Text> texts_;
    std::vector<std::uint32_t> others_; // first inputs that need their converter
    std::vector<std::uint32_t> first_inputs_;
    std::vector<std::optional<Operand>> operands_; // for each input
};

} // namespace dt
