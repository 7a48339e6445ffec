#include "schemes/mirith/matrix.h"

#include "kernels/gf16/gf16.h"

void hs_mirith_multiply_add(mirith_matrix C, mirith_matrix A, mirith_matrix B, size_t count) {
  hs_gf16_multiply_add(&(hs_gf16_product){.c = C.bytes,
                                          .a = A.bytes,
                                          .b = B.bytes,
                                          .c_stride = A.shape->column_bytes,
                                          .a_stride = A.shape->column_bytes,
                                          .b_stride = B.shape->column_bytes,
                                          .column_bytes = A.shape->column_bytes,
                                          .inner_dimension = A.shape->columns,
                                          .column_count = count * B.shape->columns,
                                          .a_is_public = A.shape->is_public});
}

void hs_mirith_clear_padding(mirith_matrix A) {
  if (A.shape->rows % 2) {
    const size_t column_bytes = A.shape->column_bytes;
    const size_t bytes = A.shape->bytes;
    for (size_t i = column_bytes - 1; i < bytes; i += column_bytes) {
      A.bytes[i] &= 15;
    }
  }
}

typedef union packed_column {
  uint8_t bytes[16];
  uint32_t words[4];
} packed_column;

/* Multiplies each of the eight GF(16) elements in `entries` by `scalar`. */
static uint32_t scale_entries(uint32_t entries, unsigned scalar) {
  uint32_t product = 0;
  for (; scalar != 0; scalar >>= 1) {
    const uint32_t overflow = entries & 0x88888888;
    product ^= entries * (scalar & 1);
    entries = (entries ^ overflow) << 1 ^ overflow >> 2 ^ overflow >> 3; /* x^4 = x + 1 */
  }
  return product;
}

/* Division-free Gaussian elimination on the columns of `A`. Stops after r + 1 independent columns,
 * which for a generated key are almost always the first r + 1 columns. */
bool hs_mirith_has_rank_above(mirith_matrix A, size_t r) {
  const size_t column_bytes = A.shape->column_bytes;
  packed_column basis[MIRITH_MAX_RANK + 1];
  uint8_t pivots[MIRITH_MAX_RANK + 1];
  size_t rank = 0;
  for (size_t j = 0; j < A.shape->columns && rank <= r; j++) {
    packed_column *candidate = &basis[rank];
    hs_zero_bytes(candidate->bytes, sizeof *candidate);
    hs_copy_bytes(candidate->bytes, A.bytes + j * column_bytes, column_bytes);
    for (size_t i = 0; i < rank; i++) {
      const unsigned basis_pivot = mirith_get_nibble(basis[i].bytes, pivots[i]);
      const unsigned candidate_pivot = mirith_get_nibble(candidate->bytes, pivots[i]);
      for (size_t k = 0; 4 * k < column_bytes; k++) {
        candidate->words[k] = scale_entries(candidate->words[k], basis_pivot) ^
                              scale_entries(basis[i].words[k], candidate_pivot);
      }
    }
    for (size_t row = 0; row < A.shape->rows; row++) {
      if (mirith_get_nibble(candidate->bytes, row) != 0) {
        pivots[rank++] = (uint8_t)row;
        break;
      }
    }
  }
  return rank > r;
}
