/* Implements kernels/vectors.h with AVX2, which has two 16-byte lanes. */
#ifndef HEADSIGN_VECTOR_H
#define HEADSIGN_VECTOR_H

#include <immintrin.h>

#include "core/bytes.h"

typedef uint8_t vec __attribute__((vector_size(32)));

HS_INLINE vec vec_lookup(const uint8_t table[16], vec nibbles) {
  const __m256i broadcast_table =
      _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
  return (vec)_mm256_shuffle_epi8(broadcast_table, (__m256i)nibbles);
}

HS_INLINE vec vec_zip_low(vec a, vec b) {
  return (vec)_mm256_unpacklo_epi8((__m256i)a, (__m256i)b);
}
HS_INLINE vec vec_zip_high(vec a, vec b) {
  return (vec)_mm256_unpackhi_epi8((__m256i)a, (__m256i)b);
}

HS_INLINE vec vec_load_lanes(const uint8_t *first, const uint8_t *second) {
  return (vec)_mm256_loadu2_m128i((const __m128i *)second, (const __m128i *)first);
}

HS_INLINE void vec_store_lanes(uint8_t *first, size_t stride, vec v) {
  _mm256_storeu2_m128i((__m128i *)(first + stride), (__m128i *)first, (__m256i)v);
}

#endif
