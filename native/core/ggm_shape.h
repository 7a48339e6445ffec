/* Index arithmetic and traversal order for a GGM tree. All values here are public node indices; the
 * caller stores the nodes.
 *
 * Node 1 is the root, node k < leaf_count has the children 2k and 2k + 1, and leaf j is node
 * leaf_count + j. Unless leaf_count is a power of two, the leaves are on the last two levels. The
 * level of node k is hs_floor_log2(k).
 *
 * A traversal proceeds from left to right in chunks, the subtrees of height chunk_depth, so that
 * memory use is not proportional to leaf_count:
 *
 *     for each chunk_index < hs_ggm_get_chunk_count()
 *       for each level from hs_ggm_get_first_changed_level() to depth - 1
 *         derive the children of hs_ggm_get_parent_range()
 *       use hs_ggm_get_leaf_range() */
#ifndef HEADSIGN_CORE_GGM_SHAPE_H
#define HEADSIGN_CORE_GGM_SHAPE_H

#include "core/bytes.h"

typedef struct hs_ggm_shape {
  size_t leaf_count;
  unsigned depth;       /* the index of the last level; the root is on level 0 */
  unsigned chunk_depth; /* the height of a chunk */
} hs_ggm_shape;

/* The `count` consecutive node indices from `first`, all on one level. */
typedef struct hs_ggm_node_range {
  size_t first, count;
} hs_ggm_node_range;

/* A `chunk_depth` that exceeds every tree depth, so that the whole tree is one chunk. */
enum { HS_GGM_SINGLE_CHUNK = 32 };

/* Requires: 2 <= leaf_count < 2^31, and chunk_depth > 0. */
HS_INLINE hs_ggm_shape hs_ggm_make_shape(size_t leaf_count, unsigned chunk_depth) {
  const unsigned depth = hs_floor_log2(2 * leaf_count - 1);
  return (hs_ggm_shape){leaf_count, depth, chunk_depth < depth ? chunk_depth : depth};
}

/* Returns the level of the chunks' roots in `shape`. */
HS_INLINE unsigned hs_ggm_get_chunk_root_level(const hs_ggm_shape *shape) {
  return shape->depth - shape->chunk_depth;
}

HS_INLINE size_t hs_ggm_get_chunk_count(const hs_ggm_shape *shape) {
  return (size_t)1 << hs_ggm_get_chunk_root_level(shape);
}

/* Returns the first level on which the ancestors of chunks `chunk_index` and `chunk_index` - 1
 * differ. The levels nearer the root are reused from the previous chunk. */
HS_INLINE unsigned hs_ggm_get_first_changed_level(const hs_ggm_shape *shape, size_t chunk_index) {
  return chunk_index == 0
             ? 0
             : hs_ggm_get_chunk_root_level(shape) - (unsigned)__builtin_ctz((unsigned)chunk_index);
}

/* Returns the internal nodes at `level` that are in or above chunk `chunk_index`. */
hs_ggm_node_range hs_ggm_get_parent_range(const hs_ggm_shape *shape, size_t chunk_index,
                                          unsigned level);

/* Returns the leaves at `level` in chunk `chunk_index`. In left-to-right order, the leaves on level
 * `depth` precede the leaves on level `depth` - 1. */
hs_ggm_node_range hs_ggm_get_leaf_range(const hs_ggm_shape *shape, size_t chunk_index,
                                        unsigned level);

/* Computes the cover of the hidden leaves: the roots of the maximal subtrees that contain no hidden
 * leaf. Returns the cover's node count, and writes at most `capacity` node indices to `cover`, in
 * descending order. Requires: `hidden_nodes`, which is overwritten, contains `count` >= 1 distinct
 * node indices of leaves. */
[[nodiscard]] size_t hs_ggm_compute_cover(uint32_t *cover, size_t capacity, uint32_t *hidden_nodes,
                                          size_t count);

#endif
