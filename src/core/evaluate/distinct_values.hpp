// Numbers the distinct values of a column, NULL among them, as they come.
#pragma once

#include <algorithm>
#include <numeric>

#include "core/base/text.hpp"
#include "core/data/dictionary.hpp"
#include "core/data/value.hpp"

namespace dt {

class DistinctValues {
public:
    explicit DistinctValues(Type type) : type_(type) {}

    // NaN counts as NULL.
    std::uint32_t add(const Value& value) {
        const std::optional<Key> key =
            value.is_null ? std::nullopt : key_from_bits(type_, value.bits);
        const std::uint32_t id =
            entries_.add(!key ? "" : concat("=", is_textual(type_) ? value.text : key_entry(*key)));
        if (id == keys_.size()) {
            keys_.push_back(key);
        }
        return id;
    }

    [[nodiscard]] std::size_t size() const { return keys_.size(); }

    [[nodiscard]] std::optional<std::string> text(std::uint32_t id) const {
        const std::optional<Key> key = keys_[id];
        if (!key) {
            return std::nullopt;
        }
        return is_textual(type_) ? std::string(entries_[id].substr(1)) : point_text(type_, {*key});
    }

    // Text goes bytewise, and NULL last.
    [[nodiscard]] std::vector<std::uint32_t> ascending() const {
        std::vector<std::uint32_t> ids(size());
        std::iota(ids.begin(), ids.end(), 0);
        std::ranges::sort(ids, {}, [&](std::uint32_t id) {
            return std::tuple(!keys_[id], is_textual(type_) ? 0 : keys_[id].value_or(0),
                              entries_[id]);
        });
        return ids;
    }

private:
    Type type_;
    Dictionary entries_;
    Buffer<std::optional<Key>> keys_;
};

} // namespace dt
