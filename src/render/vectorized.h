// For loops over pixels that the compiler turns into vector instructions.
#pragma once

// Compiles a static function for several instruction sets, one of which is chosen at start-up.
// ThreadSanitizer would watch the code that chooses, which runs before it is ready.
#if defined(__x86_64__) && !defined(MOONPOOL_THREADS_WATCHED)
#define FOR_EACH_PROCESSOR __attribute__((target_clones("avx2", "default")))
#else
#define FOR_EACH_PROCESSOR
#endif

// Inlined, a function takes on its caller's instruction set and constants.
#define INLINE static inline __attribute__((always_inline))
