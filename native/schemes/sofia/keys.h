/* SOFIA's key generation (figure 5) and key validation. */
#ifndef HEADSIGN_SOFIA_KEYS_H
#define HEADSIGN_SOFIA_KEYS_H

#include "core/scheme.h"
#include "schemes/sofia/params.h"

/* The values derived from a secret key. */
typedef struct sofia_secrets {
  sofia_public_key public_key;
  sofia_vector s;
  uint8_t S_m[SOFIA_SEED_BYTES]; /* the seed of the masks r0, t0 and e0 */
} sofia_secrets;

/* Derives `key` from `secret_key`, with v = 0. The caller adds F(s) to v, one chunk of equations at
 * a time. */
void hs_sofia_derive_secrets(sofia_secrets *key, const uint8_t *secret_key);

void hs_sofia_compute_keys_workspace_size(hs_call *call);
[[nodiscard]] headsign_status hs_sofia_generate_key_pair(hs_call *call, uint8_t *public_key,
                                                         uint8_t *secret_key, const uint8_t *seed);
[[nodiscard]] headsign_status hs_sofia_check_public_key(const headsign_algorithm *algorithm,
                                                        const uint8_t *public_key);
[[nodiscard]] headsign_status hs_sofia_derive_public_key(hs_call *call, uint8_t *public_key,
                                                         const uint8_t *secret_key);

#endif
