/* Key generation (figure 3) and validation. A key pair is a MinRank instance and its solution:
 *
 *     M_0 + sum alpha_j M_j = E = [E_R K | E_R] */
#ifndef HEADSIGN_MIRITH_KEYS_H
#define HEADSIGN_MIRITH_KEYS_H

#include "schemes/mirith/matrix.h"

typedef struct mirith_instance {
  mirith_matrix M_0;
  const uint8_t *M;          /* M_1 ... M_k */
  uint8_t *expansion_buffer; /* stores the expanded key if `call->expanded_key` is null */
} mirith_instance;

typedef struct mirith_witness {
  mirith_matrix alpha, K, E_R;
  mirith_matrix M_0; /* recomputed from alpha, K and E_R */
} mirith_witness;

size_t hs_mirith_get_expanded_key_bytes(const mirith_params *p);
void hs_mirith_allocate_instance(mirith_instance *instance, const mirith_params *p, hs_call *call);
void hs_mirith_allocate_witness(mirith_witness *witness, const mirith_params *p, hs_arena *arena);

/* hs_mirith_load_public_key() and hs_mirith_load_secret_key() return HEADSIGN_INVALID_KEY for a
 * malformed key, and HEADSIGN_INVALID_ARGUMENT if `call->expanded_key` was expanded from a
 * different key. */
[[nodiscard]] headsign_status hs_mirith_load_public_key(mirith_instance *instance,
                                                        const mirith_params *p, const hs_call *call,
                                                        const uint8_t *public_key);
[[nodiscard]] headsign_status hs_mirith_load_secret_key(mirith_instance *instance,
                                                        const mirith_witness *witness,
                                                        const mirith_params *p, const hs_call *call,
                                                        const uint8_t *secret_key);

/* X[i] += sum alpha[i]_j M_j for each i < `count`. `X` starts a contiguous array, and the alpha[i]
 * are `share_bytes` apart. If X has fewer than n columns, the last columns of each M_j are used. */
void hs_mirith_add_linear_combinations(mirith_matrix X, const mirith_instance *instance,
                                       const mirith_params *p, mirith_matrix alpha, size_t count);

void hs_mirith_compute_keygen_workspace_size(hs_call *call);
[[nodiscard]] headsign_status hs_mirith_keygen(hs_call *call, uint8_t *public_key,
                                               uint8_t *secret_key, const uint8_t *seed);
[[nodiscard]] headsign_status hs_mirith_check_public_key(const headsign_algorithm *algorithm,
                                                         const uint8_t *public_key);
[[nodiscard]] headsign_status hs_mirith_derive_public_key(hs_call *call, uint8_t *public_key,
                                                          const uint8_t *secret_key);
[[nodiscard]] headsign_status hs_mirith_expand_key(hs_call *call, uint8_t *expanded_key,
                                                   const uint8_t *public_key);

#endif
