/* Lagrange interpolation of the polynomials S, T and P, which are represented by their values at
 * z_j = x^(j+1). A polynomial's value at another point is the dot product of those values with the
 * weights computed here. All data in this file is public. */
#ifndef HEADSIGN_RAINIER_POLYNOMIALS_H
#define HEADSIGN_RAINIER_POLYNOMIALS_H

#include "schemes/rainier/params.h"

typedef struct rainier_basis {
  const rainier_params *params;
  uint8_t *points;               /* z_0 .. z_2r */
  uint8_t *inverse_denominators; /* 1 / N_k(z_k) for 0 < k <= 2r; see polynomials.c */
  uint8_t *factor_weights;       /* w_0 .. w_r, for S and T */
  uint8_t *product_weights;      /* W_0 .. W_2r, for P */
} rainier_basis;

void hs_rainier_allocate_basis(rainier_basis *basis, const rainier_params *params, hs_arena *arena);
void hs_rainier_compute_basis(const rainier_basis *basis);

/* Computes `factor_weights` for `point`, which may be one of the z_j. */
void hs_rainier_compute_factor_weights(const rainier_basis *basis, const uint8_t *point);

/* Computes w_1 .. w_r and W_r .. W_2r for `point`. P is 1 at each of z_0 .. z_(r-1), so W_0 is set
 * to the sum of the weights of those points. */
void hs_rainier_compute_all_weights(const rainier_basis *basis, const uint8_t *point);

#endif
