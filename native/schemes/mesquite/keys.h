/* Key generation, and the expansion of mapSeed into the quadratic map F. */
#ifndef HEADSIGN_MESQUITE_KEYS_H
#define HEADSIGN_MESQUITE_KEYS_H

#include "kernels/gf4/quadratic.h"
#include "schemes/mesquite/params.h"

typedef struct mesquite_map {
  hs_quadratic_map F;
  uint8_t *buffer; /* stores the expanded key if `call->expanded_key` is nullptr */
} mesquite_map;

/* The values derived from a secret key. */
typedef struct mesquite_secrets {
  uint8_t map_seed[MESQUITE_MAX_SEED_BYTES], signing_seed[MESQUITE_MAX_SEED_BYTES];
  uint8_t s[MESQUITE_MAX_VECTOR_BYTES], t[MESQUITE_MAX_VECTOR_BYTES]; /* t = F(s) */
} mesquite_secrets;

typedef struct mesquite_public_key {
  const uint8_t *map_seed, *t;
} mesquite_public_key;

static inline mesquite_public_key mesquite_parse_public_key(const uint8_t *public_key,
                                                            const mesquite_params *params) {
  return (mesquite_public_key){public_key, public_key + params->seed_bytes};
}

size_t hs_mesquite_get_expanded_key_bytes(const mesquite_params *params);

void hs_mesquite_allocate_map(mesquite_map *map, hs_call *call);

/* Returns false if `call` has an expanded key for a seed other than `map_seed`. */
[[nodiscard]] bool hs_mesquite_matches_expanded_key(const hs_call *call, const uint8_t *map_seed);

/* Requires: hs_mesquite_matches_expanded_key(call, map_seed). */
void hs_mesquite_load_map(mesquite_map *map, const hs_call *call, const uint8_t *map_seed);

/* Derives `key` from `secret_key`, and loads `map`, which is required to compute t = F(s). Returns
 * HEADSIGN_INVALID_KEY if `secret_key` belongs to another parameter set, or
 * HEADSIGN_INVALID_ARGUMENT for the expanded key of another map. */
[[nodiscard]] headsign_status hs_mesquite_load_secret_key(mesquite_secrets *key, mesquite_map *map,
                                                          const hs_call *call,
                                                          const uint8_t *secret_key);

void hs_mesquite_compute_keys_workspace_size(hs_call *call);
[[nodiscard]] headsign_status hs_mesquite_generate_key_pair(hs_call *call, uint8_t *public_key,
                                                            uint8_t *secret_key,
                                                            const uint8_t *seed);
[[nodiscard]] headsign_status hs_mesquite_check_public_key(const headsign_algorithm *algorithm,
                                                           const uint8_t *public_key);
[[nodiscard]] headsign_status hs_mesquite_derive_public_key(hs_call *call, uint8_t *public_key,
                                                            const uint8_t *secret_key);
[[nodiscard]] headsign_status hs_mesquite_expand_key(hs_call *call, uint8_t *expanded_key,
                                                     const uint8_t *public_key);

#endif
