// Chooses vector instructions at run time, so that one build runs on any processor.
#pragma once

namespace dt {

// Tests clear this, to compare both forms on one processor.
inline bool allows_wide_vectors = true;

// Runs `work` compiled for the widest vectors that pay. The lambda, and whatever it calls with
// vectors, must be always_inline. Contraction is off, so both forms round alike.
#ifdef __x86_64__
template <class Work>
[[gnu::target("avx2")]] void run_with_avx2(Work& work) {
    work();
}

template <class Work>
void run_vectorised(Work work) {
    allows_wide_vectors&& __builtin_cpu_supports("avx2") ? run_with_avx2(work) : work();
}
#else
template <class Work>
void run_vectorised(Work work) {
    work();
}
#endif

} // namespace dt
