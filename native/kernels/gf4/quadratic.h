/* Quadratic maps from GF(4)^n to GF(4)^n, where GF(4) = GF(2)[w] / (w^2 + w + 1).
 *
 * A vector is two bit planes of n / 8 bytes: the constant coefficients of its elements, then their
 * coefficients of w.
 *
 * An equation is a lower-triangular matrix of 8 x 8 blocks in row-major order, followed by the
 * vector of its linear coefficients. A block is two 64-bit planes. Bit 8r + c of block (I, J)
 * belongs to the coefficient of x[8I + r] x[8J + c]. In a diagonal block a monomial has two
 * entries, which are added. */
#ifndef HEADSIGN_KERNELS_GF4_QUADRATIC_H
#define HEADSIGN_KERNELS_GF4_QUADRATIC_H

#include "core/bytes.h"

enum {
  HS_QUADRATIC_MAX_N = 160,
  HS_QUADRATIC_PLANE_BYTES = 8, /* the size of one bit plane of a block */
  HS_QUADRATIC_BLOCK_BYTES = 2 * HS_QUADRATIC_PLANE_BYTES
};

/* Consecutive equations of a public map. `n`, `first_equation` and `equation_count` are multiples
 * of 8. */
typedef struct hs_quadratic_map {
  const uint8_t *bytes;
  size_t n;
  size_t first_equation, equation_count;
} hs_quadratic_map;

/* Returns the byte offset of block (`row`, `column`) within an equation. */
HS_INLINE size_t hs_quadratic_get_block_offset(size_t row, size_t column) {
  return (row * (row + 1) / 2 + column) * HS_QUADRATIC_BLOCK_BYTES;
}
HS_INLINE size_t hs_quadratic_get_linear_offset(size_t n) {
  return hs_quadratic_get_block_offset(n / 8, 0);
}
HS_INLINE size_t hs_quadratic_get_equation_bytes(size_t n) {
  return hs_quadratic_get_linear_offset(n) + n / 4;
}

/* A block at any alignment. Element 0 is the constant plane. */
typedef uint64_t hs_gf4_planes
    __attribute__((vector_size(HS_QUADRATIC_BLOCK_BYTES), aligned(1), may_alias));

/* Returns the block whose rows all equal the eight elements with the bit planes `low` and
 * `high`. */
HS_INLINE hs_gf4_planes hs_gf4_broadcast_row(uint8_t low, uint8_t high) {
  const uint64_t row_broadcast = UINT64_C(0x0101010101010101);
  return (hs_gf4_planes){low * row_broadcast, high * row_broadcast};
}

HS_INLINE hs_gf4_planes hs_gf4_transpose_block(hs_gf4_planes bits) {
  hs_gf4_planes delta = (bits ^ bits >> 7) & UINT64_C(0x00AA00AA00AA00AA);
  bits ^= delta ^ delta << 7;
  delta = (bits ^ bits >> 14) & UINT64_C(0x0000CCCC0000CCCC);
  bits ^= delta ^ delta << 14;
  delta = (bits ^ bits >> 28) & UINT64_C(0x00000000F0F0F0F0);
  return bits ^ delta ^ delta << 28;
}

/* image += F(x), in the elements of F's equations. kernels/gf4/gf4.h evaluates many points in
 * parallel.
 * Secret: `x` and `image`. Public: `F`. */
void hs_quadratic_add_image(uint8_t *image, const hs_quadratic_map *F, const uint8_t *x);

#endif
