/* Arithmetic on single elements of the fields of kernels/gf2n/gf2n.h. Any operand may be secret. */
#ifndef HEADSIGN_RAINIER_BANQUET_FIELD_H
#define HEADSIGN_RAINIER_BANQUET_FIELD_H

#include "kernels/gf2n/gf2n.h"

typedef uint8_t mpc_element[HS_GF2N_MAX_BYTES];

/* out = a b. `out` may alias `a` or `b`. */
static inline void mpc_multiply_elements(const hs_gf2n_field *field, uint8_t *out, const uint8_t *a,
                                         const uint8_t *b) {
  hs_gf2n_compute_dot_product(field, out, a, b, 1);
}

/* Sets `out` to the element whose low 8 coefficients are `value` and whose remaining coefficients
 * are zero. */
void hs_mpc_set_element(const hs_gf2n_field *field, uint8_t *out, uint8_t value);

/* out = 1 / a, or 0 for a = 0. Requires: `out` and `a` do not overlap. */
void hs_mpc_invert_element(const hs_gf2n_field *field, uint8_t *out, const uint8_t *a);

/* XORs the first `count` strings of `rows` into `sum`. */
void hs_mpc_add_rows(uint8_t *sum, hs_strided_input rows, size_t count);

/* Returns whether one of the `count` consecutive `elements` is zero. Only the result is
 * declassified, not the index of that element. */
[[nodiscard]] bool hs_mpc_contains_zero(const uint8_t *elements, size_t element_bytes,
                                        size_t count);

#endif
