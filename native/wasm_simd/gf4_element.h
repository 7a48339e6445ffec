/* An element of GF(4) for each of 64 items, with both words in one vector. */
#ifndef HEADSIGN_WASM_SIMD_GF4_ELEMENT_H
#define HEADSIGN_WASM_SIMD_GF4_ELEMENT_H

#include "core/bytes.h"

typedef uint32_t element __attribute__((vector_size(16), may_alias));

HS_INLINE element swap_words(element a) { return __builtin_shufflevector(a, a, 2, 3, 0, 1); }
HS_INLINE element mask_high_word(element a) { return a & (element){0, 0, UINT32_MAX, UINT32_MAX}; }
HS_INLINE element multiply_by_w(element a) { return swap_words(a) ^ mask_high_word(a); }

HS_INLINE void exchange_bits(element *a, element *b, unsigned shift, uint32_t mask) {
  const element delta = (*a >> shift ^ *b) & mask;
  *a ^= delta << shift;
  *b ^= delta;
}

#endif
