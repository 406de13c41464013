// Reservoir sampling: every item of a stream has the same chance of being kept.
#pragma once

#include <optional>

#include "core/base/random.hpp"

namespace dt {

class Reservoir {
public:
    explicit Reservoir(std::size_t capacity) : capacity_(capacity) {}

    // Returns the place of the next item, if it is to be kept. The places first fill in order.
    std::optional<std::size_t> admit() {
        const std::uint64_t place = seen_ < capacity_ ? seen_ : draw(0, seen_) % (seen_ + 1);
        ++seen_;
        return place < capacity_ ? std::optional<std::size_t>(place) : std::nullopt;
    }

    [[nodiscard]] std::size_t size() const { return seen_ < capacity_ ? seen_ : capacity_; }

private:
    std::size_t capacity_;
    std::uint64_t seen_ = 0;
};

} // namespace dt
