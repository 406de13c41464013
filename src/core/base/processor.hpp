// Chooses vector instructions at run time, so that one build runs on any processor.
#pragma once

namespace dt {

// Tests clear this, to compare both forms on one processor.
inline bool allows_wide_vectors = true;

// Runs `work`, with all that it calls, compiled for the widest vectors that pay. Both forms give
// the same bits, since neither reorders or fuses any arithmetic.
#ifdef __x86_64__
template <class Work>
[[gnu::target("avx2"), gnu::flatten]] auto run_with_avx2(Work& work) {
    return work();
}

template <class Work>
auto run_vectorised(Work work) {
    const bool is_wide = allows_wide_vectors && __builtin_cpu_supports("avx2");
    return is_wide ? run_with_avx2(work) : work();
}
#else
template <class Work>
auto run_vectorised(Work work) {
    return work();
}
#endif

} // namespace dt
