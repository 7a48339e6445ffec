/* The state and the phases that signing (figure 4) and verification (figure 5) share.
 *
 * Repetitions are processed in groups, and the leaves of a group in chunks. By default one group
 * contains all tau repetitions, which fills the Keccak batches. HEADSIGN_LOW_MEMORY reduces both
 * sizes. The parameter `l` is the index of a repetition within the current group.
 *
 * In a hypercube parameter set (section 3.4), each of the D dimensions has two main parties: main
 * party b of dimension d is the sum of the leaves whose index has bit d equal to b. */
#ifndef HEADSIGN_MIRITH_PROOF_H
#define HEADSIGN_MIRITH_PROOF_H

#include "core/ggm.h"
#include "schemes/mirith/hashing.h"
#include "schemes/mirith/keys.h"
#include "schemes/mirith/serialize.h"
#include "schemes/mirith/shares.h"

/* Repetitions `first` to `first` + `count` - 1. Each array has one entry per repetition. */
typedef struct mirith_group {
  size_t capacity, first, count;
  uint32_t *i_star;  /* the hidden leaves; the signer samples them in phase 4 */
  uint8_t *openings; /* points into the signature when verifying; null when signing */
  uint8_t *aux;
  uint8_t *share_sums;  /* the sum of the shares of all known leaves */
  uint8_t *main_shares; /* hypercube only: the share of main party 0 of each dimension */
  uint8_t *R, *S;
} mirith_group;

/* Leaves `first` to `first` + `count` - 1 of each repetition in the group. Leaf `first` + i of
 * repetition l is in slot l * `count` + i of each array. */
typedef struct mirith_chunk {
  size_t first, count;
  bool is_whole_proof; /* one chunk contains all leaves, so no leaf is expanded twice */
  hs_ggm_trees trees;
  const uint8_t *seeds;
  uint8_t *shares;
  uint8_t *skip; /* nonzero for each slot that the next Keccak batch omits */
} mirith_chunk;

typedef struct mirith_commitments {
  uint8_t *indices, *com; /* per slot: u32(l) || u32(i), and the leaf's commitment */
  hs_sponge *hashes;      /* hypercube only: the state of each block's hash between chunks */
  uint8_t *blocks;        /* the commitment block of each repetition, which h1 absorbs */
} mirith_commitments;

/* Arrays with one matrix per simulated party. In a hypercube parameter set, `M` stores the matrices
 * of every repetition in the group. */
typedef struct mirith_simulation {
  uint8_t *M, *RM, *K, *SK_C; /* [M], R [M], [K] and S [K] - [C] */
  uint8_t *broadcasts;
  uint8_t *digests; /* hypercube only: one per dimension of each repetition */
} mirith_simulation;

typedef struct mirith_proof {
  mirith_params p;
  unsigned flags;
  mirith_instance instance;
  mirith_salted_sponges sponges;
  mirith_group group;
  mirith_chunk chunk;
  mirith_commitments commitments;
  mirith_simulation simulation;
} mirith_proof;

HS_INLINE mirith_matrix mirith_get_R(const mirith_proof *proof, size_t l) {
  return mirith_get_matrix(proof->group.R, &proof->p.R, l);
}

HS_INLINE mirith_matrix mirith_get_S(const mirith_proof *proof, size_t l) {
  return mirith_get_matrix(proof->group.S, &proof->p.A, l);
}

HS_INLINE mirith_share mirith_get_share_sum(const mirith_proof *proof, size_t l) {
  return mirith_get_share(proof->group.share_sums, l, &proof->p);
}

/* Returns the share of leaf `chunk.first` + `i` of repetition `l`. */
HS_INLINE mirith_share mirith_get_leaf_share(const mirith_proof *proof, size_t l, size_t i) {
  return mirith_get_share(proof->chunk.shares, l * proof->chunk.count + i, &proof->p);
}

[[nodiscard]] HS_INLINE bool mirith_is_last_leaf_hidden(const mirith_proof *proof, size_t l) {
  return proof->group.i_star[l] == proof->p.N - 1;
}

[[nodiscard]] HS_INLINE bool mirith_is_last_chunk(const mirith_proof *proof) {
  return proof->chunk.first + proof->chunk.count == proof->p.N;
}

/* Returns the size of one repetition's entry in `group.main_shares`. */
static inline size_t mirith_get_main_shares_bytes(const mirith_params *p) {
  return p->hypercube ? p->D * p->share_bytes : 0;
}

static inline size_t mirith_get_commitment_block_bytes(const mirith_params *p) {
  return p->digest_bytes * (p->hypercube ? 1 : p->N);
}

/* Returns the size of u32(l) || the broadcasts of a dimension's two main parties. */
static inline size_t mirith_get_dimension_record_bytes(const mirith_params *p) {
  return 4 + 2 * p->RM.bytes;
}

/* Workspace allocation and response serialization, defined in proof.c. */

/* Allocates all buffers of `proof` except `group.aux`, `group.main_shares` and `group.R`. Buffers
 * that phase 1 passes to later phases are allocated from `persistent`, which may be a prepared
 * state. */
void hs_mirith_allocate_proof(mirith_proof *proof, hs_call *call, hs_arena *persistent);
void hs_mirith_select_group(mirith_proof *proof, size_t first);

/* Calls `transfer`, which reads or writes one matrix, on the response of repetition `l`: aux,
 * unless the last leaf is hidden, and then the hidden leaf's [S], which is stored in `group.S`. */
void hs_mirith_transfer_response(const mirith_proof *proof, size_t l, mirith_nibble_stream *stream,
                                 void (*transfer)(mirith_nibble_stream *, mirith_matrix));

/* Phase 1, from the roots to the shares of the leaves, defined in seed_tree.c. */

hs_ggm_expand_fn hs_mirith_expand_tree_level;

/* Samples shares[i] from seeds[i] for each i < `count`. If `skip` is non-null, omits each i with a
 * nonzero skip[i]. */
void hs_mirith_sample_shares(const mirith_proof *proof, uint8_t *shares, const uint8_t *seeds,
                             size_t count, const uint8_t *skip);

/* Computes the seeds and shares of the chunk that starts at leaf `first`. When verifying, a hidden
 * leaf's share is set to zero. The last leaf's share is not yet corrected by aux. */
void hs_mirith_expand_chunk(mirith_proof *proof, size_t first);

/* Returns the slot of the hidden leaf of repetition `l`, or SIZE_MAX when signing or if that leaf
 * is outside the chunk. */
size_t hs_mirith_find_hidden_leaf(const mirith_proof *proof, size_t l);

/* Returns true when verifying, if the last leaf of repetition `l` is the hidden leaf. */
[[nodiscard]] HS_INLINE bool mirith_is_last_leaf_unknown(const mirith_proof *proof, size_t l) {
  return proof->group.openings && mirith_is_last_leaf_hidden(proof, l);
}

/* Overwrites [alpha], [K] and [C] of shares[slot] with the aux of repetition `l`. */
void hs_mirith_apply_aux(const mirith_proof *proof, uint8_t *shares, size_t slot, size_t l);

/* Applies aux to each known last leaf. Requires: mirith_is_last_chunk(proof). */
void hs_mirith_correct_last_shares(const mirith_proof *proof);

/* Phase 1, from the leaves to h1, defined in commitments.c. */

/* Commits to the chunk's leaves, and appends the commitments to the commitment blocks. `h1` absorbs
 * the blocks; if `h1` is null, the blocks remain in `commitments.blocks`. */
void hs_mirith_commit_to_chunk(const mirith_proof *proof, hs_sponge *h1);

/* Phase 5: recomputes the commitments of the hidden leaves from their `seeds`, into `openings`. */
void hs_mirith_commit_to_hidden_leaves(const mirith_proof *proof, uint8_t *openings,
                                       const uint8_t *seeds);

/* The setup of the parties' views, defined in setup.c. */

/* Phase 1 for the group: expands, sums and commits to the shares. The signer passes `witness`, and
 * `group.aux` is an output. The verifier passes null, and `group.aux` is an input. */
void hs_mirith_set_up_views(mirith_proof *proof, const mirith_witness *witness, hs_sponge *h1);

/* The simulation of the MPC protocol, defined in mpc.c. */

typedef enum mirith_party { MIRITH_HIDDEN_LEAF, MIRITH_OTHER_LEAVES } mirith_party;

/* S += [S] in each repetition l, for the `party` whose share is shares[l]. */
void hs_mirith_add_shares_of_S(const mirith_proof *proof, mirith_party party, uint8_t *shares);

/* Phase 3 for the group: absorbs its broadcast blocks into `h2`. When verifying, overwrites
 * `group.main_shares` or `chunk.shares`.
 * Requires: phase 1 has run, and `group.R` and `group.S` are set. */
void hs_mirith_simulate_mpc(mirith_proof *proof, hs_sponge *h2);

#endif
