/* Packed matrices over GF(16). Subtraction equals addition, because the characteristic is 2. */
#ifndef HEADSIGN_MIRITH_MATRIX_H
#define HEADSIGN_MIRITH_MATRIX_H

#include "schemes/mirith/params.h"

/* A non-owning view. `bytes` may point to const data, in which case callers only read it. */
typedef struct mirith_matrix {
  uint8_t *bytes;
  const mirith_shape *shape;
} mirith_matrix;

/* Returns element `i` of the contiguous array `matrices`. */
HS_INLINE mirith_matrix mirith_get_matrix(const uint8_t *matrices, const mirith_shape *shape,
                                          size_t i) {
  return (mirith_matrix){(uint8_t *)matrices + i * shape->bytes, shape};
}

/* mirith_get_left_columns() returns the first `part->columns` columns of `matrix`, and
 * mirith_get_right_columns() returns the last `part->columns` columns. */
HS_INLINE mirith_matrix mirith_get_left_columns(mirith_matrix matrix, const mirith_shape *part) {
  return (mirith_matrix){matrix.bytes, part};
}

HS_INLINE mirith_matrix mirith_get_right_columns(mirith_matrix matrix, const mirith_shape *part) {
  return (mirith_matrix){matrix.bytes + matrix.shape->bytes - part->bytes, part};
}

/* Allocates `count` contiguous matrices, with the padding that the GF(16) kernel may read. */
static inline uint8_t *mirith_allocate_matrices(hs_arena *arena, const mirith_shape *shape,
                                                size_t count) {
  return hs_arena_alloc_padded(arena, count * shape->bytes);
}

HS_INLINE mirith_matrix mirith_allocate_matrix(hs_arena *arena, const mirith_shape *shape) {
  return (mirith_matrix){mirith_allocate_matrices(arena, shape, 1), shape};
}

/* The zero, copy and add operations process every byte of `A`, padding included. Requires: `B` has
 * the same size as `A`. */
HS_INLINE void mirith_zero_matrix(mirith_matrix A) { hs_zero_bytes(A.bytes, A.shape->bytes); }

HS_INLINE void mirith_copy_matrix(mirith_matrix A, mirith_matrix B) {
  hs_copy_bytes(A.bytes, B.bytes, A.shape->bytes);
}

HS_INLINE void mirith_add_matrix(mirith_matrix A, mirith_matrix B) {
  hs_xor_bytes(A.bytes, B.bytes, A.shape->bytes);
}

/* C[i] += A B[i] for each i < `count`, where `C` and `B` start contiguous arrays of matrices. */
void hs_mirith_multiply_add(mirith_matrix C, mirith_matrix A, mirith_matrix B, size_t count);

/* Zeroes the padding nibble of each column if `A` has an odd row count. Padding affects no entry of
 * a sum or product, so padding is cleared only before a matrix is hashed or compared. */
void hs_mirith_clear_padding(mirith_matrix A);

/* Returns whether rank(A) > r, in variable time.
 * Requires: `A` is public, its padding is zero, and r <= MIRITH_MAX_RANK. */
[[nodiscard]] bool hs_mirith_has_rank_above(mirith_matrix A, size_t r);

HS_INLINE uint8_t mirith_get_nibble(const uint8_t *bytes, size_t index) {
  return (bytes[index / 2] >> (index % 2 * 4)) & 15;
}

#endif
