// The C ABI of the core. No function here throws, calls back or, unless it says so, keeps a
// pointer, and all text is UTF-8.
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define DT_API extern "C" __attribute__((visibility("hidden")))
#else
#define DT_API extern __attribute__((visibility("hidden")))
#endif

typedef enum dt_fault {
    DT_INVALID_ARGUMENT,
    DT_INVALID_VALUE,
    DT_UNKNOWN_COLUMN,
    DT_AMBIGUOUS_COLUMN,
    DT_WRONG_TYPE,
    DT_NO_DATA,
    DT_DAMAGED_MODEL,
    DT_UNSUPPORTED,
    DT_LIMIT_EXCEEDED,
    DT_MEMORY_LIMIT,
    DT_OUT_OF_RESOURCES,
    DT_CANCELLED,
    DT_ROWS_CHANGED,
    DT_DISK_FULL,
    DT_OUT_OF_MEMORY,
    DT_BUG,
} dt_fault;

typedef struct dt_error {
    dt_fault fault;
    char message[1024];
    char hint[4096]; // may be empty
} dt_error;

// NULL for success. An error lasts until this thread's next call.
typedef const dt_error* dt_status;

typedef struct dt_strings {
    const char* const* items;
    size_t count;
} dt_strings;

typedef struct dt_bytes {
    const char* data;
    size_t size;
} dt_bytes;

// Frees any object that the core has handed out, or nothing if given NULL.
DT_API void dt_free(void* object);

// For all training and all aggregates in this process together.
DT_API void dt_set_memory_limit(size_t bytes);

// The allocator would otherwise keep what has been freed.
DT_API void dt_return_memory(void);

// From now on, long calls on this thread end with DT_CANCELLED while either flag is set.
DT_API void dt_watch_interrupts(const volatile sig_atomic_t* cancel,
                                const volatile sig_atomic_t* exit);
