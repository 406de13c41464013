#include "core/engine/passes/packed_histograms.hpp"

#include <protozero/varint.hpp>

namespace dt {
namespace {

Bytes combined(const Bytes& first, const Bytes& second, Histogram (*combine)(Entries, Entries)) {
    std::vector<std::string_view> firsts = each_packed(first);
    std::vector<std::string_view> seconds = each_packed(second);
    firsts.resize(std::max(firsts.size(), seconds.size()));
    seconds.resize(firsts.size());
    Bytes histograms;
    for (std::size_t i = 0; i < firsts.size(); ++i) {
        append_packed(histograms, combine(unpacked(firsts[i]), unpacked(seconds[i])));
    }
    histograms.shrink_to_fit();
    return histograms;
}

} // namespace

// First comes the number of low bits that are 0 in all amounts; dropping them makes counts small.
// Then comes each amount, with a bit that says whether a number of skipped places follows.
void append_packed(Bytes& histograms, Entries histogram) {
    std::uint64_t all_bits = std::uint64_t{1} << 62;
    for (const Entry& entry : histogram) {
        all_bits |= static_cast<std::uint64_t>(entry.amount);
    }
    const auto shift = static_cast<std::uint8_t>(std::countr_zero(all_bits));
    WireWriter packed;
    packed(shift);
    Code next = 0;
    for (const Entry& entry : histogram) {
        packed(protozero::encode_zigzag64(entry.amount >> shift) << 1 |
               (entry.value > next ? 1U : 0U));
        if (entry.value > next) {
            packed(entry.value - next);
        }
        next = entry.value + 1;
    }
    append_bytes(histograms, view_of(to_wire(packed.bytes)));
}

std::vector<std::string_view> each_packed(const Bytes& histograms) {
    std::vector<std::string_view> each;
    for (WireReader reader(view_of(histograms)); !reader.is_at_end();) {
        each.push_back(reader.take_bytes());
    }
    return each;
}

Histogram unpacked(std::string_view histogram) {
    WireReader reader(histogram);
    const std::uint64_t shift = histogram.empty() ? 0 : reader.take_unsigned();
    require_sound(shift <= 62);
    Histogram entries;
    entries.reserve(histogram.size() / 2);
    Amount size = 0; // of all amounts together, so that no sum of them overflows
    for (std::uint64_t place = 0; !reader.is_at_end(); ++place) {
        const std::uint64_t word = reader.take_unsigned();
        place += (word & 1) == 0 ? 0 : std::min<std::uint64_t>(reader.take_unsigned(), UINT32_MAX);
        const Amount amount = protozero::decode_zigzag64(word >> 1);
        require_sound(place < UINT32_MAX && amount != 0 && std::abs(amount) <= INT64_MAX >> shift);
        size = sound_sum(size, std::abs(amount) << shift);
        entries.push_back({static_cast<Code>(place), 0, amount << shift});
    }
    return entries;
}

Bytes add_packed(const Bytes& first, const Bytes& second) {
    return first.empty()    ? second
           : second.empty() ? first
                            : combined(first, second, add_histograms);
}

Bytes subtract_packed(const Bytes& whole, const Bytes& part) {
    return combined(whole, part, subtract_histogram);
}

Amount* GrowingHistogram::make_room(std::size_t places, std::size_t more) {
    if (!dense_.empty() || listed_.size() + more <= listed_.capacity()) {
        return dense_.empty() ? nullptr : dense_.data();
    }
    normalize(listed_);
    const std::size_t capacity = 2 * (listed_.size() + more);
    if (capacity * sizeof(Entry) < places * sizeof(Amount)) {
        listed_.reserve(capacity);
        return nullptr;
    }
    dense_.assign(places, 0);
    for (const Entry& entry : std::exchange(listed_, {})) {
        dense_[entry.value] = entry.amount;
    }
    return dense_.data();
}

Histogram GrowingHistogram::take() {
    Histogram histogram = std::exchange(listed_, {});
    normalize(histogram);
    for (Code place = 0; place < dense_.size(); ++place) {
        if (dense_[place] != 0) {
            histogram.push_back({place, 0, dense_[place]});
        }
    }
    free_storage(dense_);
    return histogram;
}

} // namespace dt
