// A node's histograms, one after the other, in a byte or two for each entry that is not empty.
//
// They can be added up without a schema, since an entry's value is here its place in a dense
// histogram, code * statistics + statistic, and its statistic is 0.
#pragma once

#include <vector>

#include "core/base/wire.hpp"
#include "core/histogram/histogram.hpp"

namespace dt {

void append_packed(Bytes& histograms, Entries histogram);
std::vector<std::string_view> each_packed(const Bytes& histograms);
Histogram unpacked(std::string_view histogram);

// Empty bytes stand for histograms of no rows.
Bytes add_packed(const Bytes& first, const Bytes& second);
Bytes subtract_packed(const Bytes& whole, const Bytes& part);

// A histogram that is being counted. It is a list of entries until a dense array is no larger.
class GrowingHistogram {
public:
    static constexpr std::size_t most_bytes_per_entry = 2 * sizeof(Entry);

    // Prepares for `more` additions. Returns the array of all places if it is dense, or else null.
    Amount* make_room(std::size_t places, std::size_t more);

    void add(std::size_t place, Amount amount) {
        if (dense_.empty()) {
            listed_.push_back({static_cast<Code>(place), 0, amount});
        } else {
            dense_[place] += amount;
        }
    }

    // Returns the entries, and leaves this histogram empty.
    Histogram take();

private:
    Histogram listed_;
    Buffer<Amount> dense_;
};

} // namespace dt
