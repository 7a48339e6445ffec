/* Loop unrolling and addressing helpers for the kernels. */
#ifndef HEADSIGN_KERNELS_UNROLLED_H
#define HEADSIGN_KERNELS_UNROLLED_H

#include "core/bytes.h"

// NOLINTNEXTLINE(bugprone-macro-parentheses): the first argument is a name to declare
#define UNROLLED(i, count) _Pragma("GCC unroll 25") for (size_t i = 0; i < (count); i++)

/* Returns `pointer`, opaque to the optimizer. After loop strength reduction, the compiler cannot
 * fold constant offsets into WebAssembly loads and stores, and emits an addition for each
 * access. */
HS_INLINE void *pointer_barrier(const void *pointer) {
#ifdef __wasm__
  __asm__("" : "+r"(pointer));
#endif
  return (void *)pointer;
}

#endif
