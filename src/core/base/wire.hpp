// The compact form in which requests and their answers travel between processes and servers.
//
// A struct takes part by naming its members once, for both directions:
//     template <class Wire> void fields(Wire& wire) { wire(first, second); }
#pragma once

#include <bit>
#include <ranges>
#include <string_view>
#include <utility>

#include "core/base/decimal.hpp"
#include "core/base/memory.hpp"

namespace dt {

using Bytes = Buffer<char>;

inline std::string_view view_of(const Bytes& bytes) {
    return {bytes.data(), bytes.size()};
}
void append_bytes(Bytes& bytes, std::string_view more);

// Throws if a check on a received message has failed.
void require_sound(bool is_sound);

// Adds two received counts, and throws before they overflow. No honest sum comes near the bound.
inline std::int64_t sound_sum(std::int64_t first, std::int64_t second) {
    constexpr std::int64_t bound = std::int64_t{1} << 62;
    if (first < 0 || second < 0 || first >= bound || second >= bound - first) {
        require_sound(false);
    }
    return first + second;
}

template <class T>
concept Optional = requires(T item) {
    item.has_value();
};
template <class T>
concept Characters = (std::same_as<std::ranges::range_value_t<T>, char>);

class WireWriter {
public:
    static constexpr bool reads = false;

    template <class... Items>
    void operator()(const Items&... items) {
        (put(items), ...);
    }

    Bytes bytes;

private:
    void put_unsigned(std::uint64_t number);
    void put_signed(std::int64_t number);

    template <class T>
    void put(const T& item) {
        if constexpr (std::same_as<T, Int128>) {
            (*this)(static_cast<std::int64_t>(item >> 64), static_cast<std::uint64_t>(item));
        } else if constexpr (std::signed_integral<T>) {
            put_signed(item);
        } else if constexpr (std::unsigned_integral<T> || std::is_enum_v<T>) {
            put_unsigned(static_cast<std::uint64_t>(item));
        } else if constexpr (std::same_as<T, double>) {
            put_unsigned(std::bit_cast<std::uint64_t>(item));
        } else if constexpr (Optional<T>) {
            item ? (*this)(true, *item) : (*this)(false);
        } else if constexpr (Characters<T>) {
            put_unsigned(item.size());
            append_bytes(bytes, {item.data(), item.size()});
        } else if constexpr (std::ranges::range<T>) {
            put_unsigned(item.size());
            for (const auto& element : item) {
                put(element);
            }
        } else {
            const_cast<T&>(item).fields(*this);
        }
    }
};

// The reader trusts nothing: it neither reads past the end nor allocates for more than is there.
class WireReader {
public:
    static constexpr bool reads = true;

    explicit WireReader(std::string_view bytes) : rest_(bytes) {}

    template <class... Items>
    void operator()(Items&... items) {
        constexpr int deepest = 16;
        require_sound(++depth_ <= deepest);
        (take(items), ...);
        --depth_;
    }

    [[nodiscard]] bool is_at_end() const { return rest_.empty(); }
    std::uint64_t take_unsigned();
    std::string_view take_bytes();

private:
    std::int64_t take_signed();

    template <class T, class Wide>
    static T narrowed(Wide number) {
        require_sound(static_cast<Wide>(static_cast<T>(number)) == number);
        return static_cast<T>(number);
    }

    template <class T>
    void take(T& item) {
        if constexpr (std::same_as<T, Int128>) {
            item = Int128{take_signed()} * (Int128{1} << 64);
            item += take_unsigned();
        } else if constexpr (std::signed_integral<T>) {
            item = narrowed<T>(take_signed());
        } else if constexpr (std::unsigned_integral<T> || std::is_enum_v<T>) {
            item = narrowed<T>(take_unsigned());
        } else if constexpr (std::same_as<T, double>) {
            item = std::bit_cast<double>(take_unsigned());
        } else if constexpr (Optional<T>) {
            if (take_unsigned() != 0) {
                take(item.emplace());
            }
        } else if constexpr (std::same_as<T, Bytes>) {
            append_bytes(item, take_bytes());
        } else if constexpr (Characters<T>) {
            item = take_bytes();
        } else if constexpr (std::ranges::range<T>) {
            for (std::uint64_t count = take_unsigned(); count > 0; --count) {
                take(item.emplace_back());
            }
        } else {
            item.fields(*this);
        }
    }

    std::string_view rest_;
    int depth_ = 0;
};

template <class T>
Bytes to_wire(const T& message) {
    WireWriter writer;
    writer(message);
    return std::move(writer.bytes);
}

template <class T>
T from_wire(std::string_view bytes) {
    WireReader reader(bytes);
    T message;
    reader(message);
    require_sound(reader.is_at_end());
    return message;
}

} // namespace dt
