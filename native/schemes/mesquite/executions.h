/* Steps 2 to 5, for a batch of executions at a time, so that the Keccak and GF(4) kernels fill
 * their SIMD lanes. */
#ifndef HEADSIGN_MESQUITE_EXECUTIONS_H
#define HEADSIGN_MESQUITE_EXECUTIONS_H

#include "kernels/gf4/quadratic.h"
#include "schemes/mesquite/trees.h"

/* Arrays are ordered by an execution's `index` in the batch, and then by party. */
typedef struct mesquite_batch {
  const mesquite_hasher *hasher;
  size_t execution_count;
  const uint16_t *executions;     /* the index j of each execution */
  const uint32_t *hidden_parties; /* one per execution, or nullptr if no party is hidden */

  hs_ggm_trees party_trees;
  uint8_t *paths; /* the sibling path of each hidden party */
  const uint8_t *seeds;
  uint8_t *shares; /* u_i || v_i of each party; see mesquite_get_share() */
  uint8_t *z;
  uint8_t *skip; /* nonzero for each item that the next Keccak batch omits */

  /* The following buffers alias one allocation, so each buffer is valid only until the next step
   * starts. */
  uint8_t *r;                     /* step 3: the sum of the u_i */
  uint8_t *y, *y_sums, *y_hashes; /* step 5; `y_sums` stores the expected sums t + F(z) */
  uint8_t *commitments;           /* output of step 4, which must therefore run last */
  uint8_t *scratch;               /* for the GF(4) kernel, in steps 3 and 5 */
} mesquite_batch;

typedef struct mesquite_share {
  uint8_t *u, *v;
} mesquite_share;

static inline mesquite_share mesquite_get_share(const mesquite_batch *batch, size_t index,
                                                size_t i) {
  const mesquite_params *params = batch->hasher->params;
  uint8_t *u = batch->shares + (index * params->N + i) * 2 * params->vector_bytes;
  return (mesquite_share){u, u + params->vector_bytes};
}

/* Returns the correction v_(N-1) of execution `index`. */
static inline uint8_t *mesquite_get_correction(const mesquite_batch *batch, size_t index) {
  return mesquite_get_share(batch, index, batch->hasher->params->N - 1).v;
}

static inline uint8_t *mesquite_get_commitment(const mesquite_batch *batch, size_t index,
                                               size_t i) {
  return batch->commitments +
         (index * batch->hasher->params->N + i) * batch->hasher->params->digest_bytes;
}

static inline uint8_t *mesquite_get_path(const mesquite_batch *batch, size_t index) {
  return batch->paths + index * mesquite_get_path_bytes(batch->hasher->params);
}

static inline uint8_t *mesquite_get_z(const mesquite_batch *batch, size_t index) {
  return batch->z + index * batch->hasher->params->vector_bytes;
}

/* Returns the maximum number of executions in a batch under `flags`. */
size_t hs_mesquite_get_batch_capacity(const mesquite_params *params, unsigned flags);

void hs_mesquite_allocate_batch(mesquite_batch *batch, const mesquite_hasher *hasher,
                                hs_arena *arena);

/* Loads the first `count` entries of `executions` into `batch`, up to the batch capacity. The root
 * of each party tree is the execution's leaf in `trees`. If `trees` is nullptr, the caller must
 * write `batch->paths` instead. */
void hs_mesquite_load_batch(mesquite_batch *batch, const uint16_t *executions, size_t count,
                            const mesquite_trees *trees, const uint32_t *hidden_parties);

/* Steps 2 and 3: expands the parties' seeds, and derives u_i || v_i = H(3, 0, j, i; seed). v_(N-1)
 * is not yet corrected. */
void hs_mesquite_derive_shares(mesquite_batch *batch);

/* Step 3: computes the correction v_(N-1) = F(r) + v_0 + ... + v_(N-2), where r is the sum of the
 * u_i. */
void hs_mesquite_derive_corrections(const mesquite_batch *batch, const hs_quadratic_map *F);

/* Step 5: computes the masked secret z = s + r. */
void hs_mesquite_mask_secret(const mesquite_batch *batch, const uint8_t *s);

/* Step 5: computes the broadcasts y_i = G(u_i, z) + v_i, and each execution's Merkle leaf in
 * `trees`. If `batch->hidden_parties` is nullptr, also computes the corrections. */
void hs_mesquite_run_online_phase(const mesquite_batch *batch, const hs_quadratic_map *F,
                                  const uint8_t *t, const mesquite_trees *trees);

/* Step 4: computes the commitment of each party that is not hidden. */
void hs_mesquite_commit_to_parties(const mesquite_batch *batch);

#endif
