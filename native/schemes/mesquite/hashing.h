/* The domain-separated hash H(domain, node, j, i; data) = XOF(t || message || tag || data), where
 * the tag encodes the four integers. */
#ifndef HEADSIGN_MESQUITE_HASHING_H
#define HEADSIGN_MESQUITE_HASHING_H

#include "core/ggm.h"
#include "kernels/keccak_batch/keccak_batch.h"
#include "schemes/mesquite/params.h"

typedef enum mesquite_domain {
  MESQUITE_ROOT_SEED,
  MESQUITE_DIGEST,
  MESQUITE_CHALLENGE,
  MESQUITE_SHARES,
  MESQUITE_COMMITMENT,
  MESQUITE_BROADCASTS,
  MESQUITE_EXECUTION_TREE,
  MESQUITE_PARTY_TREE,
  MESQUITE_MERKLE_TREE
} mesquite_domain;

/* Packs `domain`, `node`, `j` and `i` as four 16-bit fields. A little-endian store writes them in
 * order. */
static inline uint64_t mesquite_encode_tag(mesquite_domain domain, size_t node, size_t j,
                                           size_t i) {
  return (uint64_t)domain | (uint64_t)node << 16 | (uint64_t)j << 32 | (uint64_t)i << 48;
}

typedef struct mesquite_hasher {
  const mesquite_params *params;
  unsigned flags;
  hs_sponge prefix; /* sponge state after absorbing t || message */
  uint64_t *tags;   /* one tag per item of the next batch */
} mesquite_hasher;

/* Allocates tags for batches of up to max(`max_items`, M) items. */
void hs_mesquite_allocate_hasher(mesquite_hasher *hasher, hs_call *call, size_t max_items);

void hs_mesquite_absorb_prefix(mesquite_hasher *hasher, const uint8_t *t, hs_bytes message);

/* Initializes `sponge` with t || message || `tag`. The caller absorbs the data and squeezes. */
void hs_mesquite_hash_init(hs_sponge *sponge, const mesquite_hasher *hasher, uint64_t tag);

/* Hashes `batch` with `hasher->tags` as parts[0]. The caller sets parts[1] and later parts. */
void hs_mesquite_hash_batch(const mesquite_hasher *hasher, hs_keccak_batch *batch);

/* Expands one `level` of seed trees: left || right = H(domain, k, j, 0; node k). The array `j` has
 * one entry for each tree. */
void hs_mesquite_expand_tree_level(const mesquite_hasher *hasher, mesquite_domain domain,
                                   const hs_ggm_level *level, const uint16_t *j);

#endif
