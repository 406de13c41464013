// Memory that counts against the process's limit. Whatever grows with the rows is a Buffer.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/base/error.hpp"

namespace dt {
namespace memory {

void set_limit(std::size_t bytes);
std::size_t limit();
std::size_t used();
std::size_t available();
std::size_t peak();
void reset_peak();

// One allocation was refused. A caller that knows what the whole work needs can say more.
struct Exhausted : Error {
    using Error::Error;
};

[[noreturn]] void refuse();

// Throws Exhausted, and charges nothing, if the bytes do not fit.
void charge(std::size_t bytes);
void release(std::size_t bytes) noexcept;

// It charges for memory that no Buffer holds, and releases all of it in the end.
class Account {
public:
    Account() = default;
    Account(const Account&) = delete;
    Account& operator=(const Account&) = delete;
    ~Account() { release(bytes_); }

    void add(std::size_t bytes) {
        charge(bytes);
        bytes_ += bytes;
    }

private:
    std::size_t bytes_ = 0;
};

// Rows are reached at random, which on small pages costs more in address translation than in
// reading.
constexpr std::size_t huge_page = std::size_t{2} << 20;
void ask_for_huge_pages(void* start, std::size_t bytes) noexcept;

// The allocator would otherwise keep what a large training has freed.
void return_to_system() noexcept;

// Rounds up to megabytes, spelled as decision_tree.memory_limit takes them.
std::string size_text(std::size_t bytes);

template <class T>
struct Metered {
    using value_type = T;

    Metered() = default;
    template <class U>
    explicit Metered(const Metered<U>& /*other*/) {}

    T* allocate(std::size_t count) {
        charge(count * sizeof(T));
        try {
            T* items = std::allocator<T>().allocate(count);
            if (count * sizeof(T) >= 2 * huge_page) {
                ask_for_huge_pages(items, count * sizeof(T));
            }
            return items;
        } catch (...) {
            release(count * sizeof(T));
            throw;
        }
    }

    void deallocate(T* items, std::size_t count) noexcept {
        std::allocator<T>().deallocate(items, count);
        release(count * sizeof(T));
    }

    // Zeroing what is about to be overwritten would cost a pass over every large buffer.
    template <class U>
    void construct(U* item) {
        ::new (static_cast<void*>(item)) U;
    }
    template <class U, class... Arguments>
    void construct(U* item, Arguments&&... arguments) {
        ::new (static_cast<void*>(item)) U(std::forward<Arguments>(arguments)...);
    }

    friend bool operator==(const Metered&, const Metered&) = default;
};

} // namespace memory

// Unlike std::vector, Buffer<int>(n) and resize(n) leave the new numbers unset.
template <class T>
using Buffer = std::vector<T, memory::Metered<T>>;

template <class Container>
void free_storage(Container& container) {
    container = Container();
}

} // namespace dt
