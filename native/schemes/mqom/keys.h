/* KeyGen and key validation. The public key is mseed_eq || y, and the secret key is the public key
 * followed by x. */
#ifndef HEADSIGN_MQOM_KEYS_H
#define HEADSIGN_MQOM_KEYS_H

#include "schemes/mqom/equations.h"

/* Loads the system of `secret_key` into `equations`, with x as input 0 and r = 1. Returns
 * HEADSIGN_INVALID_KEY for a weak x, or HEADSIGN_INVALID_ARGUMENT for the expanded key of another
 * system. */
[[nodiscard]] headsign_status
hs_mqom_load_secret_key(mqom_equations *equations, const hs_call *call, const uint8_t *secret_key);

/* Returns HEADSIGN_INVALID_KEY unless the y of `secret_key` equals <t1, x>, where t1 = A^T x + b.
 */
[[nodiscard]] headsign_status hs_mqom_check_solution(const mqom_equations *equations,
                                                     const uint8_t *t1, const uint8_t *secret_key);

void hs_mqom_compute_keygen_workspace_size(hs_call *call);
[[nodiscard]] headsign_status hs_mqom_keygen(hs_call *call, uint8_t *public_key,
                                             uint8_t *secret_key, const uint8_t *seed);
[[nodiscard]] headsign_status hs_mqom_check_public_key(const headsign_algorithm *algorithm,
                                                       const uint8_t *public_key);
[[nodiscard]] headsign_status hs_mqom_derive_public_key(hs_call *call, uint8_t *public_key,
                                                        const uint8_t *secret_key);
[[nodiscard]] headsign_status hs_mqom_expand_key(hs_call *call, uint8_t *expanded_key,
                                                 const uint8_t *public_key);

#endif
