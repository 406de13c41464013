// A list that grows without being copied. A Buffer takes up to three times its size as it doubles,
// which for a tree of a million nodes is most of the memory limit.
#pragma once

#include <algorithm>
#include <bit>

#include "core/base/memory.hpp"

namespace dt {

template <class T>
class SegmentedVector {
public:
    static constexpr std::size_t segment = 1024;

    SegmentedVector() = default;
    explicit SegmentedVector(std::size_t count) { resize(count); }

    [[nodiscard]] std::size_t size() const {
        return segments_.empty() ? 0 : (segments_.size() - 1) * segment + segments_.back().size();
    }
    [[nodiscard]] bool empty() const { return size() == 0; }

    T& operator[](std::size_t at) { return segments_[at / segment][at % segment]; }
    const T& operator[](std::size_t at) const { return segments_[at / segment][at % segment]; }
    T& front() { return (*this)[0]; }
    [[nodiscard]] const T& front() const { return (*this)[0]; }

    T& emplace_back() {
        resize(size() + 1);
        return segments_.back().back();
    }

    // It only ever grows. The first segment doubles, since most lists are short.
    void resize(std::size_t count) {
        while (size() < count) {
            if (segments_.empty() || segments_.back().size() == segment) {
                segments_.emplace_back();
            }
            Buffer<T>& last = segments_.back();
            const std::size_t wanted = std::min(segment, last.size() + count - size());
            last.reserve(segments_.size() > 1 ? segment : std::bit_ceil(wanted));
            last.resize(wanted);
        }
    }

    // Frees the segment that holds this item. The list then serves only to reach the others.
    void free_segment_of(std::size_t at) { free_storage(segments_[at / segment]); }

    // It serves range-based loops.
    struct Iterator {
        const SegmentedVector* list;
        std::size_t at;

        const T& operator*() const { return (*list)[at]; }
        void operator++() { ++at; }
        bool operator==(const Iterator&) const = default;
    };
    [[nodiscard]] Iterator begin() const { return {this, 0}; }
    [[nodiscard]] Iterator end() const { return {this, size()}; }

private:
    std::vector<Buffer<T>> segments_;
};

} // namespace dt
