/* The block cipher RAIN (section 4.1 of the paper), and its constants:
 *
 *     s_0 = p + k + C_0      s_j = M_(j-1)(t_(j-1)) + k + C_j      t_j = 1 / s_j
 *     c = t_(r-1) + k */
#ifndef HEADSIGN_RAINIER_RAIN_H
#define HEADSIGN_RAINIER_RAIN_H

#include "schemes/rainier/params.h"

/* The serialized constants are C_0 .. C_(r-1), then the columns of M_0 .. M_(r-2). They depend only
 * on n and r, so they are the expanded key of every key in a parameter set. */
size_t hs_rain_get_constants_bytes(const rainier_params *params);
size_t hs_rain_get_matrix_bytes(const rainier_params *params);

static inline const uint8_t *rain_get_round_constants(const uint8_t *constants) {
  return constants;
}

static inline const uint8_t *rain_get_matrix(const rainier_params *params, const uint8_t *constants,
                                             size_t j) {
  return constants + params->r * params->element_bytes + j * hs_rain_get_matrix_bytes(params);
}

/* Requires: `scratch` has hs_rain_get_matrix_bytes() bytes. */
void hs_rain_derive_constants(uint8_t *constants, const rainier_params *params, uint8_t *scratch);

typedef struct rain_constants {
  const uint8_t *bytes;
  uint8_t *buffer, *scratch; /* used if the call has no expanded key */
  uint8_t *tables;           /* lookup tables for the M_j; nullptr with HEADSIGN_LOW_MEMORY */
} rain_constants;

void hs_rain_allocate_constants(rain_constants *constants, const rainier_params *params,
                                hs_call *call);

/* Uses `expanded_key` as the constants, or derives the constants if `expanded_key` is nullptr. */
void hs_rain_load_constants(rain_constants *constants, const rainier_params *params,
                            const uint8_t *expanded_key);

/* out_i += M_j(in_i), for each i below `count`. */
void hs_rain_add_linear_layer(const rain_constants *constants, const rainier_params *params,
                              size_t j, hs_strided_input in, hs_strided_output out, size_t count);

/* The inputs and the outputs of the r S-boxes, and the ciphertext. */
typedef struct rain_trace {
  uint8_t *s, *t, *c;
} rain_trace;

void hs_rain_allocate_trace(rain_trace *trace, const rainier_params *params, hs_arena *arena);

/* Encrypts `key_and_plaintext` = k || p into `trace`. Returns false if an S-box input is zero.
 * If `constants` is nullptr, the linear layers are evaluated from the SHAKE256 stream, which for
 * one block is much faster than deriving the matrices. */
[[nodiscard]] bool hs_rain_encrypt_block(const rain_trace *trace, const rainier_params *params,
                                         const rain_constants *constants,
                                         const uint8_t *key_and_plaintext);

/* Returns whether `secret_key` = k || p || c has c = RAIN_k(p) and no zero S-box input. */
[[nodiscard]] bool hs_rain_verify_secret_key(const rain_trace *trace, const rainier_params *params,
                                             const rain_constants *constants,
                                             const uint8_t *secret_key);

#endif
