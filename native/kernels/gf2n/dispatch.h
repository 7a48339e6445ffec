/* 64-bit PMULL is optional on AArch64, so GF(2^n) has a PMULL implementation and a baseline
 * implementation. */
#ifndef HEADSIGN_KERNELS_GF2N_DISPATCH_H
#define HEADSIGN_KERNELS_GF2N_DISPATCH_H

#include "kernels/gf2n/gf2n.h"

typedef struct hs_gf2n_impl {
  typeof(hs_gf2n_compute_dot_product) *dot_product;
  typeof(hs_gf2n_square) *square;
  void (*dot_product_batch)(const hs_gf2n_field *field, const uint8_t *weights,
                            const hs_strided_input *in, const hs_strided_output *out, size_t count);
} hs_gf2n_impl;

extern const hs_gf2n_impl hs_gf2n_pmull_impl;

#endif
