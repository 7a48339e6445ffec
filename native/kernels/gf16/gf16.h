/* Kernel contract: matrix products over GF(16) = GF(2)[x] / (x^4 + x + 1). Matrices are
 * column-major with two entries per byte, the even row in the low nibble. Column j of A starts
 * at a + j * a_stride, at any alignment, and likewise for B and C. */
#ifndef HEADSIGN_KERNELS_GF16_GF16_H
#define HEADSIGN_KERNELS_GF16_GF16_H

#include <stddef.h>
#include <stdint.h>

enum { HS_GF16_MAX_INNER_DIMENSION = 256 };

typedef struct hs_gf16_product {
  uint8_t *c;
  const uint8_t *a, *b;
  size_t c_stride, a_stride, b_stride;
  size_t column_bytes;    /* bytes in a column of A and of C */
  size_t inner_dimension; /* columns of A, and rows of B; a padding nibble of B is ignored */
  size_t column_count;    /* columns of B and of C */
  bool a_is_public;
} hs_gf16_product;

/* C += A B.
 * Requires: no dimension is 0; inner_dimension <= HS_GF16_MAX_INNER_DIMENSION; C overlaps neither A
 * nor B. HS_OVERREAD_PADDING bytes after each column may be read and, for C, written back
 * unchanged.
 * Secret: B, C and, unless `a_is_public`, A. Public: the dimensions and strides. */
void hs_gf16_multiply_add(const hs_gf16_product *product);

#endif
