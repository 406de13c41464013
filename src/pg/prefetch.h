#pragma once

#include "storage/bufmgr.h"

// A page fills from its end, so a scan's next tuples lie just below this one. After them comes
// another page, which is often in the next buffer. Any address is safe.
static inline void prefetch_next_tuples(const void* within_tuple, Size tuple_bytes) {
    const Size distance = 768;
    const Size cache_line = 64;
    const Size usual_header = 256; // with the line pointers
    uintptr_t here = (uintptr_t)within_tuple;
    Size offset = (here - (uintptr_t)BufferBlocks) % BLCKSZ;
    uintptr_t ahead = here - distance;

    if (unlikely(offset < usual_header + distance)) {
        uintptr_t next_page = here - offset + BLCKSZ;

        for (Size at = 0; at < usual_header; at += cache_line) {
            __builtin_prefetch((const void*)(next_page + at));
        }
        ahead = next_page + BLCKSZ - (usual_header + distance - offset);
    }
    for (Size below = 0; below < Min(tuple_bytes, distance); below += cache_line) {
        __builtin_prefetch((const void*)(ahead - below));
    }
}
