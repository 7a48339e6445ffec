/* The checking polynomials (step 4). For j < m1 and k < m2, S_j(u_k) is r_j times the input of
 * S-box j + m1 k, and T_j(u_k) is the inverse of that input. S_j(u_m2) and T_j(u_m2) are the random
 * masks s_bar_j and t_bar_j. */
#ifndef HEADSIGN_BANQUET_POLYNOMIALS_H
#define HEADSIGN_BANQUET_POLYNOMIALS_H

#include "schemes/banquet/lagrange.h"
#include "schemes/banquet/params.h"

typedef struct banquet_polynomials {
  const banquet_params *params;
  banquet_basis factor_basis, product_basis; /* bases over u_0 .. u_m2 and over u_0 .. u_2m2 */
  uint8_t *lifts;                            /* the 8 basis elements of GF(2^8), lifted to F */
  uint8_t *columns;                          /* each weight times each of `lifts`: a GF(2) matrix */
} banquet_polynomials;

void hs_banquet_allocate_polynomials(banquet_polynomials *polynomials, const banquet_params *params,
                                     hs_arena *arena);
void hs_banquet_init_polynomials(const banquet_polynomials *polynomials);

/* Gathers the S-box inputs `s` and inverses `t` into `sbox_values`: m2 values for each polynomial,
 * in the order S_0, T_0, S_1, T_1, ... */
void hs_banquet_gather_sbox_values(const banquet_params *params, uint8_t *sbox_values,
                                   const uint8_t *s, const uint8_t *t);

/* hs_banquet_interpolate_polynomials() evaluates `count` polynomials at the `point` last passed to
 * hs_banquet_set_evaluation_point(), with r_j = 1 and zero masks, and adds the results to `out`.
 * banquet_get_mask_weight() returns the Lagrange weight of the masks at that point. */
void hs_banquet_set_evaluation_point(const banquet_polynomials *polynomials, const uint8_t *point);
void hs_banquet_interpolate_polynomials(const banquet_polynomials *polynomials,
                                        const uint8_t *sbox_values, hs_strided_output out,
                                        size_t count);

static inline const uint8_t *banquet_get_mask_weight(const banquet_polynomials *polynomials) {
  return banquet_get_weight(&polynomials->factor_basis, polynomials->params->m2);
}

#endif
