/* GGM (Goldreich-Goldwasser-Micali) seed trees of one shape, expanded together so that each level
 * is one batch. This module stores and indexes the nodes. The `expand` callback defines the node
 * contents and derives the children from a parent: a node may be one seed, or a bitsliced batch of
 * seeds.
 *
 * Secret: the nodes. Public: the shape, the node indices and the hidden leaf indices. */
#ifndef HEADSIGN_CORE_GGM_H
#define HEADSIGN_CORE_GGM_H

#include "core/arena.h"
#include "core/ggm_shape.h"

/* The parents of one level to expand: `parents_per_tree` for each of `tree_count` trees, in tree
 * order. */
typedef struct hs_ggm_level {
  size_t tree_count, parents_per_tree;
  const uint8_t *parents; /* `parent_stride` bytes apart */
  size_t parent_stride;
  uint8_t *children;   /* left || right for each parent, contiguous */
  const uint8_t *skip; /* optional: if skip[i] != 0, the children of parent i are unused */
  /* The parents' distance in levels from the root, and from the last level. */
  unsigned parent_level, parent_height;
  /* `first_parent_index` and `hidden_leaves` are inputs of hs_ggm_get_parent_index(). */
  size_t first_parent_index;
  const uint32_t *hidden_leaves;
} hs_ggm_level;

/* Returns the node index of parent `i` of tree `tree_index`. */
HS_INLINE size_t hs_ggm_get_parent_index(const hs_ggm_level *level, size_t tree_index, size_t i) {
  return level->first_parent_index +
         (level->hidden_leaves ? level->hidden_leaves[tree_index] >> level->parent_height : i);
}

typedef void hs_ggm_expand_fn(const void *context, const hs_ggm_level *level);

/* The revealed nodes, from which a verifier reconstructs every leaf that is not hidden. */
typedef struct hs_ggm_opening {
  const uint8_t *nodes; /* contiguous within a tree; trees are `tree_stride` bytes apart */
  size_t tree_stride;
  /* If set, tree t hides only leaf hidden_leaves[t], and `nodes` contains that leaf's sibling path,
   * in root-to-leaf order. */
  const uint32_t *hidden_leaves;
  /* If `hidden_leaves` is nullptr, there is one tree, and `nodes` contains the `node_count` nodes
   * listed in `node_indices`. */
  const uint32_t *node_indices;
  size_t node_count;
} hs_ggm_opening;

/* `shape.leaf_count` must be a power of two if there are several trees or sibling paths are
 * used. */
typedef struct hs_ggm_trees {
  hs_ggm_shape shape;
  size_t capacity, tree_count; /* the number of trees allocated, and in use */
  size_t node_bytes;
  hs_ggm_expand_fn *expand;
  const void *context;
  uint8_t *nodes; /* node storage; the signer writes the roots at its start */
  uint8_t *skip;
} hs_ggm_trees;

/* Allocates `trees->nodes` from the arena `nodes`, and `trees->skip` from `scratch`. */
void hs_ggm_allocate_trees(hs_ggm_trees *trees, hs_arena *nodes, hs_arena *scratch);

/* Expands chunk `chunk_index` and returns its last level, in tree order. Requires: the chunks are
 * expanded in ascending order from 0. With an `opening` the roots are unused, and the values of
 * hidden nodes are unspecified. */
const uint8_t *hs_ggm_expand_chunk(const hs_ggm_trees *trees, size_t chunk_index,
                                   const hs_ggm_opening *opening);

/* Returns the address of node `node_index` in tree `tree_index`. Requires: the node is in the most
 * recently expanded chunk, or on the path from the root to that chunk. */
uint8_t *hs_ggm_get_node(const hs_ggm_trees *trees, size_t tree_index, size_t node_index);

/* Writes the sibling path of leaf hidden_leaves[t] to siblings + t * stride, for each tree t.
 * Returns the hidden leaves' values, which overwrite the roots. If `is_expanded`, each tree must be
 * a single, fully expanded chunk; otherwise only the paths are expanded, from the roots. */
const uint8_t *hs_ggm_open_trees(const hs_ggm_trees *trees, const uint32_t *hidden_leaves,
                                 uint8_t *siblings, size_t stride, bool is_expanded);

#endif
