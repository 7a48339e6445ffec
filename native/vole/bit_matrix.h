/* Bit vectors and matrices over GF(2), for the VOLE-in-the-head schemes.
 *
 * Bit j of a vector is bit j mod 8 of byte j / 8. A matrix is stored row by row.
 * Requires: `row_bytes`, `element_bytes` and `selector_bytes` are 16, 24 or 32.
 * Secret: all vectors and matrices, except `selector`. Public: all offsets, counts and sizes. */
#ifndef HEADSIGN_VOLE_BIT_MATRIX_H
#define HEADSIGN_VOLE_BIT_MATRIX_H

#include "core/bytes.h"

HS_INLINE uint32_t hs_get_bit(const uint8_t *bits, size_t index) {
  return bits[index / 8] >> index % 8 & 1;
}

/* out += in, for one element of GF(2^(8 element_bytes)). */
HS_INLINE void hs_xor_element(uint8_t *out, const uint8_t *in, size_t element_bytes) {
  *(hs_block *)out ^= *(const hs_block *)in;
  if (element_bytes == 24) {
    hs_store64(out + 16, hs_load64(out + 16) ^ hs_load64(in + 16));
  } else if (element_bytes == 32) {
    *(hs_block *)(out + 16) ^= *(const hs_block *)(in + 16);
  }
}

/* Returns bits[offset..offset + width) as an integer. Requires: width <= 24. */
uint32_t hs_extract_bits(const uint8_t *bits, size_t offset, size_t width);

/* bits[offset..offset + width) += value. Requires: width <= 24 and value < 2^width. */
void hs_xor_bits(uint8_t *bits, size_t offset, uint32_t value, size_t width);

/* out += vector * matrix: adds each row i < row_count for which bit i of `vector` is set. */
void hs_gf2_multiply_vector_matrix(uint8_t *out, const uint8_t *matrix, const uint8_t *vector,
                                   size_t row_count, size_t row_bytes);

/* out[offset..offset + row_count) += matrix * vector: adds the inner product of row i and `vector`
 * to bit offset + i of `out`. */
void hs_gf2_multiply_matrix_vector(uint8_t *out, size_t offset, const uint8_t *matrix,
                                   const uint8_t *vector, size_t row_count, size_t row_bytes);

constexpr size_t HS_GF2_STRIP_BYTES = 32;

/* out = the first `out_bytes` bytes of selector * matrix, where rows are `stride` bytes apart.
 * Reads only the selected rows, so `selector` must be public.
 * Requires: `out_bytes` is a multiple of HS_GF2_STRIP_BYTES. */
void hs_gf2_sum_rows(uint8_t *out, size_t out_bytes, const uint8_t *matrix, size_t stride,
                     const uint8_t *selector, size_t selector_bytes);

/* Sets element j < column_count of `out` to column j of `matrix`, which has 8 element_bytes rows
 * that are `stride` bytes apart. Requires: `stride` is a multiple of 8. */
void hs_gf2_transpose_matrix(uint8_t *out, size_t column_count, const uint8_t *matrix,
                             size_t stride, size_t element_bytes);

#endif
