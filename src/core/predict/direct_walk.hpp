// Walks a tree over a row as the host holds it, without the inputs that the row does not need.
//
// A mispredicted branch costs more than converting a value, so the inputs that many rows need are
// converted first, and the steps that test them take no branch. For any other the walk stops and
// asks. It gives up where it would need the whole row, as with surrogates or blending.
#pragma once

#include <deque>

#include "core/predict/predictor.hpp"

namespace dt {

struct Field {
    std::int64_t bits;
    bool is_null;
};

// Where one of a predictor's inputs lies among a row's fields.
struct Place {
    std::uint16_t field;
    Type type;
    bool has_bits;  // the field's bits are those of a Value
    int width = 64; // only so many low bits are defined, and they are a signed number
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
        Operand* operand = operands_.data();
        for (const auto [magnitude, field, undefined_bits] : numbers_) {
            const std::int64_t bits = row[field].bits << undefined_bits >> undefined_bits;
            if (row[field].is_null || !has_key(magnitude, bits)) [[unlikely]] {
                *operand++ = {};
            } else {
                *operand++ = {bits ^ (bits >> 63 & magnitude), 1}; // no bound lies between -0 and 0
            }
        }
        for (std::size_t i = 0; const auto [texts, is_number, magnitude] : first_kinds_) {
            const Value value = value_of(i);
            if (is_number) { // Whether it is NULL is hard to predict, so this takes no branch.
                const Key known = Key{!value.is_null} & Key{has_key(magnitude, value.bits)};
                *operand++ = {(key_with(magnitude, value.bits) & -known) |
                                  (lowest_key & (known - 1)),
                              static_cast<std::size_t>(known)};
            } else if (value.is_null) {
                *operand++ = {};
            } else {
                const std::optional<std::uint32_t> code =
                    texts != nullptr ? texts->find(value.text) : std::nullopt;
                *operand++ =
                    code ? category_operand(*code) : operand_of(first_inputs_[i], value_of(i));
            }
            ++i;
        }
        return run(steps_.data());
    }
    [[nodiscard]] Stop go_on(NodeId node, const Value& value) const;

    [[nodiscard]] std::uint32_t input_at(NodeId node) const {
        return predictor_->input_of(tree_->nodes[node].feature);
    }

private:
    enum class Kind : std::uint8_t { Direct, Asks, Leaf };
    static constexpr std::uint8_t no_branch = UINT8_MAX;

    // Every direct step takes the branch lookup[entry] + (key > bound). A lookup array has an entry
    // for an unknown value, and then a single 0 for all numbers, or one for each category and one
    // for a new category.
    struct Operand {
        Key key = lowest_key;
        std::size_t entry = 0;
    };
    static Operand category_operand(Key code) {
        return {lowest_key, static_cast<std::size_t>(code) + 1};
    }

    // Steps lie level by level, so that siblings are neighbours and the top stays in the cache.
    struct alignas(32) Step {
        Key bound = highest_key;
        const Step* children = nullptr;
        const std::uint8_t* lookup = nullptr;
        NodeId node = 0;
        std::uint16_t operand_offset = 0; // in bytes
        Kind kind = Kind::Leaf;
    };

    struct Number { // It is read straight from the row's field, without a converter.
        Key magnitude;
        std::uint32_t field;
        int undefined_bits;
    };

    struct FirstKind { // A first input that is neither of these needs its converter.
        const ModelDictionary* texts;
        bool is_number;
        Key magnitude;
    };

    [[nodiscard]] Stop run(const Step* step) const {
        const auto* operands = reinterpret_cast<const char*>(operands_.data());
        while (step->kind == Kind::Direct) {
            __builtin_prefetch(step->children);
            __builtin_prefetch(step->children + 1);
            const Operand& operand =
                *reinterpret_cast<const Operand*>(operands + step->operand_offset);
            const std::uint8_t branch = step->lookup[operand.entry];
            if (branch == no_branch) {
                return {};
            }
            step = step->children + (operand.key > step->bound ? 1 : 0) + branch;
        }
        return {step->node, step->kind == Kind::Leaf};
    }

    [[nodiscard]] Operand operand_of(std::uint32_t input, const Value& value) const;
    std::vector<std::optional<std::uint16_t>> assign_operands(std::span<const Place> places);
    void make_direct(Step& step);
    [[nodiscard]] std::uint8_t branch_for(NodeId id, Input input) const;

    const Predictor* predictor_;
    const Tree* tree_;
    std::vector<Step> steps_;
    std::vector<std::uint32_t> step_of_; // for each node

    std::deque<std::vector<std::uint8_t>> lookups_;
    std::size_t lookup_entries_ = 0;
    std::vector<Number> numbers_;
    std::vector<FirstKind> first_kinds_;
    std::vector<std::uint32_t> first_inputs_;
    std::vector<Operand> operands_; // the numbers, then the first inputs
};

} // namespace dt
