/* The seed tree and the Merkle tree, whose leaves are the M executions. Nodes are numbered as in
 * core/ggm_shape.h, so execution j is node M + j of both trees. */
#ifndef HEADSIGN_MESQUITE_TREES_H
#define HEADSIGN_MESQUITE_TREES_H

#include "schemes/mesquite/hashing.h"

typedef struct mesquite_trees {
  const mesquite_hasher *hasher;
  hs_ggm_trees seeds; /* expanded as a single chunk in step 1 */
  uint8_t *merkle;
  uint8_t *skip; /* by node index: nonzero if that Merkle node is not recomputed */
} mesquite_trees;

void hs_mesquite_allocate_trees(mesquite_trees *trees, const mesquite_hasher *hasher,
                                hs_arena *arena);

static inline uint8_t *mesquite_get_seed_node(const mesquite_trees *trees, size_t k) {
  return hs_ggm_get_node(&trees->seeds, 0, k);
}

static inline uint8_t *mesquite_get_merkle_node(const mesquite_trees *trees, size_t k) {
  return trees->merkle + k * trees->hasher->params->digest_bytes;
}

/* Step 5: computes the Merkle nodes on the paths from the leaves of the first `count` entries of
 * `executions` to the root.
 * Requires: the leaves of those executions and the nodes of their cover have been written. */
void hs_mesquite_compute_merkle_root(const mesquite_trees *trees, const uint16_t *executions,
                                     size_t count);

#endif
