/* Quadratic maps are evaluated at 128 points in parallel, with both words of an element in one
 * register. 256-bit words measured no faster at n = 128, and 20% slower at n = 160. */
#ifndef HEADSIGN_AVX2_GF4_ELEMENT_H
#define HEADSIGN_AVX2_GF4_ELEMENT_H

#include <immintrin.h>

#include "core/bytes.h"

typedef uint32_t element __attribute__((vector_size(32), may_alias));

HS_INLINE element add_elements(element a, element b) { return a ^ b; }

HS_INLINE element swap_words(element a) {
  return (element)_mm256_permute4x64_epi64((__m256i)a, _MM_SHUFFLE(1, 0, 3, 2));
}

HS_INLINE element multiply_by_w(element a) {
  return swap_words(a) ^ (element)_mm256_blend_epi32((__m256i)a, _mm256_setzero_si256(), 0x0F);
}

HS_INLINE const element *get_element_address(const element *base, size_t offset) {
  return (const element *)((const uint8_t *)base + offset);
}

HS_INLINE element broadcast_word(const element *a, size_t word_index) {
  return (element)_mm256_broadcastsi128_si256(_mm_load_si128((const __m128i *)a + word_index));
}

/* Uses separate accumulators for the products with the constant coefficients and the w coefficients
 * of `b`. */
[[gnu::noinline]] static void compute_dot_product(element *result, const element *a,
                                                  const element *b, size_t n) {
  element constant_sum = {0};
  element w_sum = {0};
  for (size_t i = 0; i < n; i += 2) {
    constant_sum ^= (a[i] & broadcast_word(b + i, 0)) ^ (a[i + 1] & broadcast_word(b + i + 1, 0));
    w_sum ^= (a[i] & broadcast_word(b + i, 1)) ^ (a[i + 1] & broadcast_word(b + i + 1, 1));
  }
  *result = constant_sum ^ multiply_by_w(w_sum);
}

HS_INLINE void exchange_bits(element *a, element *b, unsigned shift, uint32_t mask) {
  const element delta = (*a >> shift ^ *b) & mask;
  *a ^= delta << shift;
  *b ^= delta;
}

enum { ROWS = 8 };

#endif
