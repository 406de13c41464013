#include "core/data/inventory.hpp"

#include <algorithm>
#include <charconv>

#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"

namespace dt {
namespace {

constexpr std::size_t most_entries = 250'000;
constexpr std::size_t hash_slots = std::size_t{1} << 22;

enum StringForm : std::uint8_t { other_form = 1, date_form = 2, local_form = 4, zoned_form = 8 };

StringForm form_of(std::string_view text) {
    constexpr std::size_t date_size = 10;
    if (text.size() < date_size || text[4] != '-' || text[7] != '-' ||
        !parse_point(Type::Timestamptz, text)) {
        return other_form;
    }
    return text.size() == date_size                                          ? date_form
           : text.find_first_of("Zz+-", date_size) == std::string_view::npos ? local_form
                                                                             : zoned_form;
}

} // namespace

void Inventory::add_row(std::string_view items, const Observation& target, const Workers& workers) {
    path_.assign(1, '\0');
    while (!items.empty()) {
        workers.checkpoint();
        const std::size_t end = items.find('\0');
        add_item(static_cast<Item>(items.front()), items.substr(1, end - 1), target);
        items.remove_prefix(end + 1);
    }
    ++rows_;
}

void Inventory::add_item(Item item, std::string_view text, const Observation& target) {
    if (item == Item::Enter) {
        path_.append(text).push_back('\0');
        return;
    }
    if (item == Item::Leave) {
        path_.resize(path_.rfind('\0', path_.size() - 2) + 1);
        return;
    }
    if (item == Item::TooDeep) {
        is_too_deep_ = true;
        return;
    }
    if (item == Item::Fraction) {
        if (fractions_.empty() || path_ < fractions_) {
            fractions_ = path_;
        }
        return;
    }
    if (item == Item::Positions) {
        std::int64_t first = 0;
        std::int64_t last = 0;
        const char* end = text.data() + text.size();
        std::from_chars(std::from_chars(text.data(), end, first).ptr + 1, end, last);
        ++position_steps_[first];
        --position_steps_[last + 1];
        return;
    }
    const std::size_t path_size = path_.size();
    if (item == Item::Element || item == Item::BareElement) {
        path_.append(text).push_back(static_cast<char>(item));
    }
    Tally* tally = tally_of(path_);
    path_.resize(path_size);
    if (tally == nullptr || std::exchange(tally->last_row, rows_) == rows_) {
        return;
    }
    if (item == Item::Nested) {
        tally->has_nested = true;
        return;
    }
    tally->sums.add(target);
    tally->numbers += item == Item::Number ? 1 : 0;
    tally->booleans += item == Item::Boolean ? 1 : 0;
    if (item == Item::String && (tally->string_forms & other_form) == 0) {
        tally->string_forms |= form_of(text);
    }
}

std::uint32_t& Inventory::hashed_count(std::string_view key) {
    return hashed_counts_[mix(0, hash_of(key)) % hash_slots];
}

Inventory::Tally* Inventory::tally_of(std::string_view key) {
    if (is_hashing_) {
        std::uint32_t& count = hashed_count(key);
        count += count < UINT32_MAX ? 1 : 0;
        return nullptr;
    }
    if (least_count_ > 0 && hashed_count(key) < least_count_) {
        return nullptr;
    }
    const std::uint32_t id = keys_.add(key);
    if (id == most_entries) {
        start_hashing();
        ++hashed_count(key);
        return nullptr;
    }
    tallies_.resize(keys_.size());
    ++tallies_[id].mentions;
    return &tallies_[id];
}

void Inventory::start_hashing() {
    if (least_count_ > 0) {
        throw Error(Fault::LimitExceeded,
                    concat("column ", in_quotes(whole_.column),
                           " has too many different keys or elements to find the common ones"),
                    "Remove those that are identifiers, in a query.");
    }
    hashed_counts_.resize(hash_slots);
    for (std::size_t id = 0; id < tallies_.size(); ++id) {
        std::uint32_t& count = hashed_count(keys_[id]);
        count = std::min<std::uint64_t>(UINT32_MAX, count + tallies_[id].mentions);
    }
    keys_ = {};
    tallies_ = {};
    is_hashing_ = true;
}

// Few enough hashes are kept that the rare entries which share them fit too.
void Inventory::restart() {
    if (is_hashing_) {
        std::vector<std::uint32_t> counts = hashed_counts_;
        const auto last_kept = counts.begin() + most_entries / 8;
        std::nth_element(counts.begin(), last_kept, counts.end(), std::greater());
        least_count_ = std::min(*last_kept, UINT32_MAX - 1) + 1;
    }
    is_hashing_ = false;
    rows_ = 0;
    keys_ = {};
    tallies_ = {};
    position_steps_.clear();
}

Accessor Inventory::accessor_for(std::string_view key) const {
    Accessor accessor = whole_;
    std::string_view rest = key.substr(1);
    for (std::size_t end = 0; (end = rest.find('\0')) != std::string_view::npos;
         rest.remove_prefix(end + 1)) {
        accessor.path.emplace_back(rest.substr(0, end));
    }
    if (!rest.empty()) {
        accessor.element = rest.substr(0, rest.size() - 1);
        accessor.is_bare = static_cast<Item>(rest.back()) == Item::BareElement;
    }
    return accessor;
}

Type Inventory::type_of_strings(const Tally& tally) {
    switch (tally.string_forms) {
    case date_form:
        return Type::Date;
    case local_form:
    case date_form | local_form:
        return Type::Timestamp;
    case zoned_form:
        return Type::Timestamptz;
    default:
        return Type::Text;
    }
}

} // namespace dt
