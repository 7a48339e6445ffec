/* Implements kernels/vectors.h with NEON. */
#ifndef HEADSIGN_VECTOR_H
#define HEADSIGN_VECTOR_H

#include <arm_neon.h>

#include "core/bytes.h"

typedef uint8_t vec __attribute__((vector_size(16)));

HS_INLINE vec vec_lookup(const uint8_t table[16], vec nibbles) {
  return (vec)vqtbl1q_u8(vld1q_u8(table), (uint8x16_t)nibbles);
}

HS_INLINE vec vec_zip_low(vec a, vec b) { return (vec)vzip1q_u8((uint8x16_t)a, (uint8x16_t)b); }
HS_INLINE vec vec_zip_high(vec a, vec b) { return (vec)vzip2q_u8((uint8x16_t)a, (uint8x16_t)b); }

HS_INLINE vec vec_load_lanes(const uint8_t *first, [[maybe_unused]] const uint8_t *second) {
  return (vec)vld1q_u8(first);
}

HS_INLINE void vec_store_lanes(uint8_t *first, [[maybe_unused]] size_t stride, vec v) {
  vst1q_u8(first, (uint8x16_t)v);
}

#endif
