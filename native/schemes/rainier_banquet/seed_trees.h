/* The seed trees (GGM trees) of Rainier and Banquet, one for each repetition. A tree has 2^depth
 * leaves, of which the first N leaves are the parties' seeds. A node is absent if its subtree
 * contains no party. */
#ifndef HEADSIGN_RAINIER_BANQUET_SEED_TREES_H
#define HEADSIGN_RAINIER_BANQUET_SEED_TREES_H

#include "core/ggm.h"
#include "schemes/rainier_banquet/transcript.h"

constexpr size_t MPC_LABEL_BYTES = 4;

/* The inputs, other than the seed, of the hashes that derive child nodes, tapes and commitments. */
typedef struct mpc_hasher {
  const mpc_params *mpc;
  unsigned flags;
  uint8_t salt[MPC_SALT_BYTES];
  uint8_t *labels, *skip; /* one entry for each item of the next batch */
} mpc_hasher;

/* Sets the label of `item` to u16(e) || u16(index), where `index` identifies a party or a node. */
HS_INLINE void mpc_write_label(const mpc_hasher *hasher, size_t item, size_t e, size_t index) {
  hs_store32(hasher->labels + item * MPC_LABEL_BYTES, (uint32_t)(e | index << 16));
}

HS_INLINE hs_strided_input mpc_get_labels(const mpc_hasher *hasher, size_t item) {
  return (hs_strided_input){hasher->labels + item * MPC_LABEL_BYTES, MPC_LABEL_BYTES,
                            MPC_LABEL_BYTES};
}

typedef struct mpc_seed_trees {
  mpc_hasher hasher;
  uint8_t *roots;           /* signer only: one root seed per repetition */
  const uint8_t *signature; /* the source of the verifier's paths; nullptr for the signer */
  uint32_t *hidden_parties; /* one per repetition, valid once the last digest is known */

  /* If `all_resident` is set, all tau trees are expanded together and stay in memory. Otherwise one
   * tree is expanded, one chunk at a time. */
  bool all_resident;
  size_t first_repetition; /* the repetition of tree 0 of `ggm` */
  hs_ggm_trees ggm;
  const uint8_t *leaves;
  uint8_t *siblings; /* the sibling paths, ordered from the root down */
} mpc_seed_trees;

void hs_mpc_allocate_trees(mpc_seed_trees *trees, const mpc_params *mpc, hs_call *call);

/* Returns the number of leaves that are in memory at one time. */
HS_INLINE size_t mpc_get_resident_leaf_count(const mpc_seed_trees *trees) {
  return trees->ggm.tree_count << trees->ggm.shape.chunk_depth;
}

/* Expands the chunk of repetition `e` that starts at `first_party`, and returns that party's index
 * in `trees->leaves`. Writes each leaf's label, and sets the skip flag of each absent or hidden
 * leaf.
 * Requires: chunks are requested in ascending order, from party 0 of repetition 0. */
size_t hs_mpc_expand_seeds(mpc_seed_trees *trees, size_t e, size_t first_party);

/* Returns whether every absent sibling in `trees->signature` is encoded as zeros. No hash covers
 * those bytes, so accepting other values would make signatures malleable. */
[[nodiscard]] bool hs_mpc_has_canonical_paths(const mpc_seed_trees *trees);

/* Writes to `signature` the sibling paths of `ggm.tree_count` repetitions, starting at
 * `first_repetition`. Returns the hidden parties' seeds for those repetitions. */
const uint8_t *hs_mpc_open_trees(mpc_seed_trees *trees, uint8_t *signature,
                                 size_t first_repetition);

#endif
