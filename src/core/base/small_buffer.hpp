// A Buffer that holds its first few items inside itself. With an allocation for each of a node's
// lists, a tree of a million nodes would be too slow to free on a cancel.
#pragma once

#include <boost/container/small_vector.hpp>

#include "core/base/memory.hpp"

namespace dt {

template <class T, std::size_t Few = 2>
struct SmallBuffer : boost::container::small_vector<T, Few, memory::Metered<T>> {
    using Base = boost::container::small_vector<T, Few, memory::Metered<T>>;
    using Base::Base;

    SmallBuffer() = default;
    // NOLINTNEXTLINE(google-explicit-constructor): it stands in for a Buffer
    SmallBuffer(const Buffer<T>& items) : Base(items.begin(), items.end()) {}

    // std::span does not take Boost's iterators.
    [[nodiscard]] T* begin() { return this->data(); }
    [[nodiscard]] T* end() { return begin() + this->size(); }
    [[nodiscard]] const T* begin() const { return this->data(); }
    [[nodiscard]] const T* end() const { return begin() + this->size(); }
};

} // namespace dt
