#include "kernels/gf4/quadratic.h"

/* Returns the element-wise product of `a` and `b` in GF(4). */
HS_INLINE hs_gf4_planes multiply_planes(hs_gf4_planes a, hs_gf4_planes b) {
  return (hs_gf4_planes){(a[0] & b[0]) ^ (a[1] & b[1]), (a[0] & b[1]) ^ (a[1] & (b[0] ^ b[1]))};
}

static unsigned compute_parity(uint64_t bits) {
  for (unsigned shift = 32; shift != 0; shift /= 2) {
    bits ^= bits >> shift;
  }
  return bits & 1;
}

void hs_quadratic_add_image(uint8_t *image, const hs_quadratic_map *F, const uint8_t *x) {
  const size_t plane_bytes = F->n / 8;
  /* For each position (r, c) of a block: the variable of column c, and the variable of row r. */
  hs_gf4_planes column_factors[HS_QUADRATIC_MAX_N / 8];
  hs_gf4_planes row_factors[HS_QUADRATIC_MAX_N / 8];
  for (size_t i = 0; i < plane_bytes; i++) {
    column_factors[i] = hs_gf4_broadcast_row(x[i], x[plane_bytes + i]);
    row_factors[i] = hs_gf4_transpose_block(column_factors[i]);
  }
  const uint8_t *coefficients = F->bytes;
  for (size_t k = F->first_equation; k < F->first_equation + F->equation_count;
       k++, coefficients += 2 * plane_bytes) {
    hs_gf4_planes term_sums = {0};
    for (size_t row = 0; row < plane_bytes; row++) {
      hs_gf4_planes sum = {0};
      for (size_t column = 0; column <= row; column++, coefficients += HS_QUADRATIC_BLOCK_BYTES) {
        sum ^= multiply_planes(*(const hs_gf4_planes *)coefficients, column_factors[column]);
      }
      term_sums ^= multiply_planes(sum, row_factors[row]);
    }
    for (size_t i = 0; i < plane_bytes; i++) {
      term_sums ^= multiply_planes((hs_gf4_planes){coefficients[i], coefficients[plane_bytes + i]},
                                   column_factors[i]);
    }
    image[k / 8] ^= (uint8_t)(compute_parity(term_sums[0]) << k % 8);
    image[plane_bytes + k / 8] ^= (uint8_t)(compute_parity(term_sums[1]) << k % 8);
  }
}
