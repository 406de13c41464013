// Random draws as a function of what they are for, so that no order of work can change them.
#pragma once

#include <cstdint>

namespace dt {

// SplitMix64's step, with `value` stirred in.
constexpr std::uint64_t mix(std::uint64_t state, std::uint64_t value) {
    std::uint64_t bits = (state ^ value) + 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

template <class... Values>
constexpr std::uint64_t draw(std::uint64_t seed, Values... values) {
    std::uint64_t state = mix(0, seed);
    ((state = mix(state, values)), ...);
    return state;
}

} // namespace dt
