/* Banquet's parameter sets and their derived sizes. docs/formats/banquet.md specifies the
 * encodings. */
#ifndef HEADSIGN_BANQUET_PARAMS_H
#define HEADSIGN_BANQUET_PARAMS_H

#include "core/scheme.h"
#include "schemes/rainier_banquet/transcript.h"

constexpr size_t BANQUET_MAX_LAMBDA = 6;
constexpr size_t BANQUET_MAX_XY_BYTES = 32;

typedef struct banquet_params {
  bool even_mansour;
  size_t key_bytes, xy_bytes; /* size of k, and of each of x and y */
  size_t sbox_bytes, lambda;  /* size of an S-box input, and of an element of F */
  size_t m1, m2;
  size_t all_sbox_bytes; /* size of all m1 m2 proven S-box inputs */
  uint16_t tag;
  hs_gf2n_field sbox_field, F;
  mpc_params mpc;
  /* Sizes of k || t, of the 2 m1 masks, and of the values of P at u_m2 .. u_2m2. */
  size_t witness_bytes, mask_bytes, product_bytes;
} banquet_params;

const headsign_algorithm *hs_banquet_get_algorithm(size_t index);
void hs_banquet_derive_params(banquet_params *params, const headsign_algorithm *algorithm,
                              unsigned flags);

#endif
