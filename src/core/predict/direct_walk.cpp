#include "core/predict/direct_walk.hpp"

#include <algorithm>

#include "core/base/interrupts.hpp"
#include "core/predict/varlena.hpp"

namespace dt {
namespace {

// The work on categories stays in proportion to the model; the heaviest nodes come first.
constexpr std::size_t entries_per_node = 64;
constexpr std::size_t spare_entries = 65'536;

// An input is converted first if a row meets at least this many splits on it, on average.
constexpr double least_visits_of_number = 0.01;
constexpr double least_visits_of_other = 0.08;

// A split's cuts are tested one after another, so for many a search is faster.
constexpr std::size_t most_intervals = 16;

std::vector<NodeId> heaviest_splits_first(const Tree& tree) {
    std::vector<NodeId> splits;
    for (NodeId id = 0; id < tree.nodes.size(); ++id) {
        if (!tree.nodes[id].is_leaf()) {
            splits.push_back(id);
        }
    }
    std::ranges::sort(splits, std::greater(), [&](NodeId id) { return tree.nodes[id].weight; });
    return splits;
}

bool has_type_of(const Feature& feature, Type type) {
    return type == feature.type || (type == Type::Double && feature.type == Type::Numeric);
}

bool is_plain_number(const Feature& feature, Type type) {
    return has_type_of(feature, type) && !feature.has_categories() && !feature.part;
}

} // namespace

bool DirectWalk::suits(const Predictor& predictor, std::span<const Place> places) {
    for (std::size_t input = 0; input < places.size(); ++input) {
        if (!predictor.converter(input).always_takes(places[input].type)) {
            return false;
        }
    }
    return !predictor.model().is_ensemble() && !predictor.model().trees.empty();
}

DirectWalk::DirectWalk(const Predictor& predictor, std::span<const Place> places)
    : predictor_(&predictor), tree_(&predictor.model().trees.front()), operands_(places.size()) {
    add_operands(places);
    define_splits();
    for (std::uint32_t input = 0; input < places.size(); ++input) {
        if (operands_[input]) {
            plan_filling(input, places[input]);
        }
    }
}

void DirectWalk::add_operands(std::span<const Place> places) {
    std::vector<double> visits(places.size());
    for (NodeId id = 0; id < tree_->nodes.size(); ++id) {
        if (!tree_->nodes[id].is_leaf()) {
            visits[input_at(id)] += tree_->nodes[id].weight / tree_->nodes.front().weight;
        }
    }
    for (std::uint32_t input = 0; input < places.size(); ++input) {
        const Place place = places[input];
        const Feature& feature = predictor_->converter(input).feature();
        const bool is_cheap = place.has_bits && is_plain_number(feature, place.type);
        const bool may_lie_between_keys =
            feature.column_type() == Type::Integer && !has_type_of(feature, place.type);
        const bool is_likely =
            visits[input] >= (is_cheap ? least_visits_of_number : least_visits_of_other);
        if (!is_likely || may_lie_between_keys || words_.size() + entry_words > UINT16_MAX) {
            continue;
        }
        Operand& operand = operands_[input].emplace(Operand{static_cast<Word>(words_.size())});
        operand.entries.resize(feature.has_categories() ? feature.categories.size() + 2 : 0);
        for (Key position = 0; Entry & entry : operand.entries) {
            entry.front() = position++;
        }
        words_.resize(words_.size() + (feature.has_categories() ? entry_words : Word{NumberWords}));
    }
}

void DirectWalk::define_splits() {
    BlockedTree::Builder builder(*tree_);
    std::size_t entries_left = spare_entries + entries_per_node * tree_->nodes.size();
    for (const NodeId id : heaviest_splits_first(*tree_)) {
        check_interrupts();
        std::optional<Operand>& operand = operands_[input_at(id)];
        if (operand && operand->entries.empty()) {
            define_cuts(id, operand->word, builder);
        } else if (operand && operand->entries.size() <= entries_left) {
            entries_left -= operand->entries.size();
            define_subsets(id, *operand, builder);
        }
    }
    blocks_ = std::move(builder).finish();
}

void DirectWalk::define_cuts(NodeId id, Word word, BlockedTree::Builder& builder) const {
    const std::span<const NodeId> children = tree_->nodes[id].children;
    if (children.size() > most_intervals) {
        return;
    }
    const CompiledTree& compiled = predictor_->tree();
    const NodeId unknown = compiled.child_for(id, {});
    const NodeId highest = compiled.child_for(id, {{highest_key}, true});
    const Word key = word + (unknown == highest ? UnknownIsHigh : UnknownIsLow);
    Link link = Link::to(highest);
    for (std::size_t i = children.size(); i-- > 0;) {
        const Branch& branch = tree_->nodes[children[i]].branch;
        if (branch.kind == Branch::Kind::UpTo) {
            link = builder.fork(Test::above(key, branch.bound.key), Link::to(children[i]), link);
        }
    }
    const bool follows_an_end =
        unknown == highest || unknown == compiled.child_for(id, {{lowest_key}, true});
    if (!follows_an_end || link.kind() != Link::Fork) {
        // The lowest key may also be a known value's, which has it in both words.
        const Link at_lowest =
            builder.fork(Test::above(word + UnknownIsHigh, lowest_key), link, Link::to(unknown));
        link = builder.fork(Test::above(word + UnknownIsLow, lowest_key), at_lowest, link);
    }
    builder.define(id, link);
}

void DirectWalk::define_subsets(NodeId id, Operand& operand, BlockedTree::Builder& builder) const {
    const CompiledTree& compiled = predictor_->tree();
    std::vector<NodeId> children{compiled.child_for(id, {})};
    for (Key category = 0; children.size() < operand.entries.size(); ++category) {
        children.push_back(compiled.child_for(id, {{category}, true}));
    }
    const auto [left, right] = std::minmax_element(children.begin() + 1, children.end());
    const auto takes_a_side = [no = *left, yes = *right](NodeId child) {
        return child == no || child == yes;
    };
    const Word word = 1 + operand.sides / 64;
    if (word == entry_words || !std::all_of(children.begin() + 1, children.end(), takes_a_side)) {
        builder.define(id, builder.table(operand.word, children));
        return;
    }
    const int bit = operand.sides++ % 64;
    for (std::size_t i = 0; i < children.size(); ++i) {
        operand.entries[i][word] |= Key{children[i] == *left} << bit;
    }
    Link link =
        builder.fork(Test::is_clear(operand.word + word, bit), Link::to(*left), Link::to(*right));
    if (!takes_a_side(children.front())) {
        link = builder.fork(Test::above(operand.word, 0), Link::to(children.front()), link);
    }
    builder.define(id, link);
}

void DirectWalk::plan_filling(std::uint32_t input, Place place) {
    const Feature& feature = predictor_->converter(input).feature();
    const Operand& operand = operands_[input].value();
    Key* words = &words_[operand.word];
    const bool is_number = is_plain_number(feature, place.type);
    if (is_number && place.has_bits && is_floating(place.type)) {
        doubles_.push_back({words, place.field});
    } else if (is_number && place.has_bits) {
        integers_.push_back({words, place.field, 64 - place.width});
    } else if (place.has_varlena && feature.type == Type::Text) {
        const auto entry_at = [&](std::size_t category) { return operand.entries[category + 1]; };
        texts_.push_back(
            {words, place.field, input, operand.entries.front(), {feature.categories, entry_at}});
    } else if (is_number) {
        numbers_.push_back({words, first_inputs_.size(), magnitude_bits(place.type)});
        first_inputs_.push_back(input);
    } else {
        others_.push_back(first_inputs_.size());
        first_inputs_.push_back(input);
    }
}

DirectWalk::Stop DirectWalk::start_at_fields(const Field* row) {
    // Texts come first, since the walk would have to wait for their entries.
    for (const Text& text : texts_) {
        const Field& field = row[text.field];
        if (field.is_null) {
            put_entry(text.words, text.unknown);
            continue;
        }
        const auto* stored = std::bit_cast<const char*>(field.bits);
        const std::optional<std::string_view> bytes = varlena_text(stored);
        if (!bytes) [[unlikely]] {
            return {};
        }
        if (const Entry* entry = text.entries.find(*bytes)) [[likely]] {
            put_entry(text.words, *entry);
        } else {
            convert_text(text.input, *bytes);
        }
    }
    for (const Double& number : doubles_) {
        const Field& field = row[number.field];
        if (field.is_null || !has_key(highest_key, field.bits)) [[unlikely]] {
            put_number(number.words, true, 0);
        } else {
            put_number(number.words, false, flip_negative(field.bits));
        }
    }
    for (const Integer& number : integers_) {
        const Field& field = row[number.field];
        put_number(number.words, field.is_null,
                   field.bits << number.undefined_bits >> number.undefined_bits);
    }
    return walk_from(0);
}

void DirectWalk::convert_text(std::uint32_t input, std::string_view text) {
    convert(input, {Type::Text, false, 0, text});
}

void DirectWalk::convert(std::uint32_t input, const Value& value) {
    const Operand& operand = operands_[input].value();
    const auto [point, known] = predictor_->converter(input).convert(value);
    if (operand.entries.empty()) {
        put_number(&words_[operand.word], !known, point.key);
    } else {
        put_entry(&words_[operand.word], operand.entries[known ? point.key + 1 : 0]);
    }
}

DirectWalk::Stop DirectWalk::go_on(NodeId node, const Value& value) const {
    const NodeId child =
        predictor_->tree().child_for(node, predictor_->converter(input_at(node)).convert(value));
    return child == no_node ? Stop{} : walk_from(child);
}

} // namespace dt
