/* Rainier's parameter sets and their derived sizes. docs/formats/rainier.md specifies the
 * encodings. */
#ifndef HEADSIGN_RAINIER_PARAMS_H
#define HEADSIGN_RAINIER_PARAMS_H

#include "core/scheme.h"
#include "schemes/rainier_banquet/transcript.h"

constexpr size_t RAINIER_MAX_ROUNDS = 4;

typedef struct rainier_params {
  size_t r, element_bytes; /* RAIN's round count, and n / 8 */
  uint16_t tag;
  hs_gf2n_field field;
  mpc_params mpc;
  size_t t_bytes, P_bytes; /* sizes of t_0 .. t_(r-1) and of P_r .. P_2r */
  size_t delta_bytes;      /* size of Delta, the offsets of k, t and P */
} rainier_params;

const headsign_algorithm *hs_rainier_get_algorithm(size_t index);
void hs_rainier_derive_params(rainier_params *params, const headsign_algorithm *algorithm,
                              unsigned flags);

#endif
