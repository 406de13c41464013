// Marks a function whose loops run in vector registers.
//
// Where the toolchain can, it builds the function twice, and the loader picks the one that suits
// the processor. Both give the same bits, since neither reorders or fuses any arithmetic.
#pragma once

#include <cstdlib> // It tells whether the C library is GNU's, whose loader can make that choice.

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define DT_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define DT_VECTORISED
#endif
