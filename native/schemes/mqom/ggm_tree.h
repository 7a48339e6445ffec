/* The GGM trees: tau small correlated trees (SmallGGMTree) in CT, and one large tree (LargeGGMTree)
 * in OT. In both variants, node[2k] = SeedDerive(tweaked salt, node[k]) and
 * node[2k + 1] = node[2k] + node[k].
 *
 * CT uses an hs_ggm_trees with tau trees. OT stores the nodes with indices below 2 * tau in
 * `upper_nodes`, and uses an hs_ggm_trees with one tree whose nodes are rows of tau seeds. Level j
 * of that tree is layer j of the large tree (see mqom_layer), so row i of the last level contains
 * leaf i of every execution. */
#ifndef HEADSIGN_MQOM_GGM_TREE_H
#define HEADSIGN_MQOM_GGM_TREE_H

#include "core/ggm.h"
#include "schemes/mqom/enc.h"
#include "schemes/mqom/ggm_opening.h"

typedef struct mqom_ggm {
  const mqom_params *p;
  mqom_enc *enc;
  hs_ggm_trees trees;
  uint8_t *upper_nodes; /* node k at byte k * lambda_bytes */
  /* `mseed` and `x` are non-null only when signing. */
  const uint8_t *mseed, *x;
  /* `opening` and `signature` are non-null only when verifying. */
  const mqom_opening *opening;
  const uint8_t *signature;
} mqom_ggm;

/* The leaf seeds of one chunk. The chunk's i-th leaf of execution e is at
 * lseed + e * execution_stride + i * leaf_stride. */
typedef struct mqom_chunk {
  const uint8_t *lseed;
  size_t execution_stride, leaf_stride;
} mqom_chunk;

void hs_mqom_allocate_ggm(mqom_ggm *ggm, const mqom_params *p, mqom_enc *enc, hs_call *call);

/* One chunk of GGMTree.Expand when signing, or of GGMTree.PartiallyExpand when verifying, where the
 * hidden leaves have unspecified values.
 * Requires: successive calls pass `chunk_index` = 0, 1, 2, ... */
mqom_chunk hs_mqom_ggm_expand(const mqom_ggm *ggm, size_t chunk_index);

/* GGMTree.Open: writes the seed of each of `opening->nodes` to `seeds`. `is_expanded` indicates
 * that hs_mqom_ggm_expand() has run. The seeds are copied if the whole tree is still in memory, and
 * are otherwise derived again from mseed (GGMTree.ExpandPath). */
void hs_mqom_ggm_open(const mqom_ggm *ggm, uint8_t *seeds, const mqom_opening *opening,
                      bool is_expanded);

#endif
