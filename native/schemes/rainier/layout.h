/* The byte layouts of Rainier's keys, tapes, responses and broadcasts. Each struct points to the
 * field elements in a caller's buffer, and may be written through only if that buffer is
 * writable. */
#ifndef HEADSIGN_RAINIER_LAYOUT_H
#define HEADSIGN_RAINIER_LAYOUT_H

#include "schemes/rainier/params.h"

/* The public key: ciphertext = RAIN_k(plaintext). A secret key is k || plaintext || ciphertext. */
typedef struct rainier_statement {
  const uint8_t *plaintext, *ciphertext;
} rainier_statement;

HS_INLINE rainier_statement rainier_get_statement(const uint8_t *public_key,
                                                  const rainier_params *params) {
  return (rainier_statement){public_key, public_key + params->element_bytes};
}

/* A party's random tape: its shares of k, of the S-box outputs t_0 .. t_(r-1), of the masks s_r and
 * t_r, and of P_r .. P_2r. */
typedef struct rainier_tape {
  uint8_t *k, *t, *s_r, *t_r, *P;
} rainier_tape;

HS_INLINE rainier_tape rainier_get_tape(uint8_t *k, const rainier_params *params) {
  uint8_t *s_r = k + params->element_bytes + params->t_bytes;
  return (rainier_tape){k, k + params->element_bytes, s_r, s_r + params->element_bytes,
                        s_r + 2 * params->element_bytes};
}

/* One repetition's response: Delta (the offsets of k, t and P), then the opened alpha and beta. */
typedef struct rainier_response {
  uint8_t *k, *t, *P, *alpha, *beta;
} rainier_response;

HS_INLINE rainier_response rainier_get_response(uint8_t *k, const rainier_params *params) {
  uint8_t *alpha = k + params->delta_bytes;
  return (rainier_response){k, k + params->element_bytes,
                            k + params->element_bytes + params->t_bytes, alpha,
                            alpha + params->element_bytes};
}

/* Returns the size of a party's input to h1 (rainier_output), which equals the size of a party's
 * input to h2 (rainier_check). */
HS_INLINE size_t rainier_get_broadcast_bytes(const rainier_params *params) {
  return 3 * params->element_bytes;
}

/* A party's input to h1: its seed commitment and its share of the ciphertext c. */
typedef struct rainier_output {
  uint8_t *com, *c;
} rainier_output;

HS_INLINE rainier_output rainier_get_output(uint8_t *broadcasts, size_t i,
                                            const rainier_params *params) {
  uint8_t *com = broadcasts + i * rainier_get_broadcast_bytes(params);
  return (rainier_output){com, com + 2 * params->element_bytes};
}

/* A party's input to h2: its shares of alpha = S(R), beta = T(R) and gamma = P(R). */
typedef struct rainier_check {
  uint8_t *alpha, *beta, *gamma;
} rainier_check;

HS_INLINE rainier_check rainier_get_check(uint8_t *broadcasts, size_t i,
                                          const rainier_params *params) {
  uint8_t *alpha = broadcasts + i * rainier_get_broadcast_bytes(params);
  return (rainier_check){alpha, alpha + params->element_bytes, alpha + 2 * params->element_bytes};
}

#endif
