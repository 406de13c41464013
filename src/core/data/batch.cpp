#include "core/data/batch.hpp"

#include "core/base/random.hpp"
#include "core/data/dictionary.hpp"

namespace dt {

void ColumnBatch::derive(const Feature& feature) const {
    for (std::size_t row = 0; feature.part && row < rows; ++row) {
        const std::optional<Key> key = nulls[row] ? std::nullopt : feature.part->of(bits[row]);
        bits[row] = key.value_or(0);
        nulls[row] = !key;
    }
    // Hashes lie evenly, so a bin of them is a random set of whole groups.
    const Type type = feature.group_type;
    for (std::size_t row = 0; feature.use == Feature::Use::Groups && row < rows; ++row) {
        const std::uint64_t value = is_textual(type) ? hash_of(comparable_text(type, text(row)))
                                                     : key_from_bits(type, bits[row]).value_or(0);
        bits[row] = static_cast<std::int64_t>(mix(0, value) >> 2);
    }
}

} // namespace dt
