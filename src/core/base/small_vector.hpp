// A list that holds two items inside itself. With an allocation for each, a forest's millions of
// nodes would be too slow to free on a cancel.
#pragma once

#include <boost/container/small_vector.hpp>

namespace dt {

template <class T>
struct SmallVector : boost::container::small_vector<T, 2> {
    using boost::container::small_vector<T, 2>::small_vector;

    // std::span does not take Boost's iterators.
    [[nodiscard]] T* begin() { return this->data(); }
    [[nodiscard]] T* end() { return begin() + this->size(); }
    [[nodiscard]] const T* begin() const { return this->data(); }
    [[nodiscard]] const T* end() const { return begin() + this->size(); }
};

} // namespace dt
