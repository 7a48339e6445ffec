/* The narrow fields, with elements of 1, 4 or 6 bytes, which fit in a uint64_t. */
#ifndef HEADSIGN_KERNELS_GF2N_NARROW_H
#define HEADSIGN_KERNELS_GF2N_NARROW_H

#include "kernels/gf2n/gf2n.h"

enum { NARROW_BYTES = 6 };

/* A compile-time constant if the build's families use only narrow or only wide fields, so that the
 * compiler removes the unused branch. */
HS_INLINE bool is_narrow(size_t bytes) {
  return !HS_WIDE_FIELDS || (HS_NARROW_FIELDS && bytes <= NARROW_BYTES);
}

HS_INLINE uint64_t load_narrow_element(const uint8_t *element, size_t bytes) {
  if (bytes == 1) {
    return element[0];
  }
  return hs_load32(element) | (bytes == 6 ? (uint64_t)hs_load32(element + 2) << 16 : 0);
}

/* Reduces the polynomial high * x^64 + low, and writes the result to `element`. */
HS_INLINE void reduce_narrow_product(const hs_gf2n_field *field, size_t bytes, uint8_t *element,
                                     uint64_t low, uint64_t high) {
  const size_t n = 8 * bytes;
  const uint64_t folded = hs_gf2n_reduce_high_word(field, low >> n | high << (64 - n));
  const uint64_t value = low ^ folded ^ hs_gf2n_reduce_high_word(field, folded >> n);
  if (bytes == 1) {
    element[0] = (uint8_t)value;
    return;
  }
  hs_store32(element, (uint32_t)value);
  if (bytes == 6) {
    element[4] = (uint8_t)(value >> 32);
    element[5] = (uint8_t)(value >> 40);
  }
}

#endif
