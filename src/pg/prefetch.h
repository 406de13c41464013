#pragma once

// A page fills from its end, so a scan's next tuples lie just below this one. Any address is safe.
static inline void prefetch_next_tuples(const void* within_tuple, Size tuple_bytes) {
    const Size distance = 768;
    const Size cache_line = 64;

    for (Size below = 0; below < Min(tuple_bytes, distance); below += cache_line) {
        __builtin_prefetch((const void*)((uintptr_t)within_tuple - distance - below));
    }
}
