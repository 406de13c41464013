// Counts the paths, elements and positions of one container column. Only what a row has costs time.
#pragma once

#include <map>

#include "core/base/workers.hpp"
#include "core/data/accessor.hpp"
#include "core/data/association.hpp"

namespace dt {

// The host lists what a row holds as items: one of these, and then a text that ends in a NUL.
// abi/accessor.h repeats them.
enum class Item : char {
    Enter = '{', // The text is a key, to which the next items belong.
    Leave = '}',
    Number = 'n',
    Boolean = 'b',
    String = 's', // The text is left out if it is long.
    Nested = 'c', // The value is an array or an object.
    TooDeep = 'd',
    Fraction = 'f', // The array has one.
    Element = 'e',
    BareElement = 'v',
    Positions = 'p', // The text is the first and the last.
};

class Inventory {
public:
    // What the rows that have one path or element are like.
    struct Tally {
        TargetSums sums;            // of the rows with the element, or with a scalar at the path
        std::uint64_t mentions = 0; // A row may have an element twice.
        std::uint64_t last_row = UINT64_MAX;
        std::uint64_t numbers = 0;
        std::uint64_t booleans = 0;
        bool has_nested = false;
        std::uint8_t string_forms = 0; // a bit for each form that occurs
    };

    explicit Inventory(Accessor whole) : whole_(std::move(whole)) {}

    void add_row(std::string_view items, const Observation& target, const Workers& workers);

    // Of too many different entries, a first scan counts only the hashes. This then prepares a
    // second, which counts those whose hashes were common.
    [[nodiscard]] bool is_complete() const { return !is_hashing_; }
    void restart();

    [[nodiscard]] const Accessor& whole() const { return whole_; }
    [[nodiscard]] std::uint64_t rows() const { return rows_; }
    [[nodiscard]] bool has_skipped_some() const { return least_count_ > 0; }
    [[nodiscard]] bool is_too_deep() const { return is_too_deep_; }
    [[nodiscard]] std::span<const Tally> tallies() const { return tallies_; }
    [[nodiscard]] std::string_view key(std::size_t id) const { return keys_[id]; }
    [[nodiscard]] bool is_element(std::size_t id) const { return keys_[id].back() != '\0'; }
    [[nodiscard]] Accessor accessor(std::size_t id) const { return accessor_for(keys_[id]); }
    [[nodiscard]] std::optional<Accessor> path_of_fractions() const {
        return fractions_.empty() ? std::nullopt : std::optional(accessor_for(fractions_));
    }
    // The type that all of a path's strings have, or else text.
    [[nodiscard]] static Type type_of_strings(const Tally& tally);

    // At each position, by how many the rows that have it outnumber those with the one before.
    [[nodiscard]] const std::map<std::int64_t, std::int64_t>& position_steps() const {
        return position_steps_;
    }

private:
    [[nodiscard]] Accessor accessor_for(std::string_view key) const;
    void add_item(Item item, std::string_view text, const Observation& target);
    Tally* tally_of(std::string_view key);
    std::uint32_t& hashed_count(std::string_view key);
    void start_hashing();

    Accessor whole_;
    std::uint64_t rows_ = 0;
    bool is_too_deep_ = false;
    std::map<std::int64_t, std::int64_t> position_steps_;

    // A key is a NUL, a path's keys with a NUL after each, and then any element followed by its
    // Item.
    Dictionary keys_;
    std::vector<Tally> tallies_;
    std::string path_;
    std::string fractions_; // the first key, bytewise, of an array that has some

    bool is_hashing_ = false;
    std::vector<std::uint32_t> hashed_counts_;
    std::uint32_t least_count_ = 0; // in a second scan, of a hash whose entries are counted
};

} // namespace dt
