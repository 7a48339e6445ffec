/* Lagrange interpolation over the points x, x^2, x^3, ... of a binary field. All data in this file
 * is public. */
#ifndef HEADSIGN_BANQUET_LAGRANGE_H
#define HEADSIGN_BANQUET_LAGRANGE_H

#include "core/arena.h"
#include "schemes/rainier_banquet/field.h"

typedef struct banquet_basis {
  const hs_gf2n_field *field;
  size_t count;
  uint8_t *points;
  uint8_t *inverse_denominators; /* one field element per basis polynomial */
  uint8_t *differences;          /* scratch for the differences between points */
  uint8_t *weights;
} banquet_basis;

HS_INLINE const uint8_t *banquet_get_point(const banquet_basis *basis, size_t k) {
  return basis->points + k * basis->field->bytes;
}

/* Returns a pointer to weight `k`. The weights are contiguous. */
HS_INLINE const uint8_t *banquet_get_weight(const banquet_basis *basis, size_t k) {
  return basis->weights + k * basis->field->bytes;
}

/* Allocates the basis over the first `count` points. hs_banquet_compute_basis() initializes it. */
void hs_banquet_allocate_basis(banquet_basis *basis, const hs_gf2n_field *field, size_t count,
                               hs_arena *arena);
void hs_banquet_compute_basis(const banquet_basis *basis);

/* Evaluates the basis polynomials at `point`, which may be an interpolation point, into `weights`.
 * A polynomial's value at `point` is the dot product of `basis->weights` with its values at the
 * interpolation points. If `first` is nonzero, the polynomial must be constant on points 0 to
 * `first` - 1: weight 0 is then the sum of those points' weights, and weights 1 to `first` - 1 are
 * unspecified. */
void hs_banquet_evaluate_basis(const banquet_basis *basis, const uint8_t *point, size_t first);

#endif
