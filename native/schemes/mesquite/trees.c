#include "schemes/mesquite/trees.h"

/* left || right = H(6, k, 0, 0; node k) */
static void expand_seed_tree_level(const void *hasher, const hs_ggm_level *level) {
  hs_mesquite_expand_tree_level(hasher, MESQUITE_EXECUTION_TREE, level, &(uint16_t){0});
}

void hs_mesquite_allocate_trees(mesquite_trees *trees, const mesquite_hasher *hasher,
                                hs_arena *arena) {
  const mesquite_params *params = hasher->params;
  trees->hasher = hasher;
  trees->seeds = (hs_ggm_trees){.shape = hs_ggm_make_shape(params->M, HS_GGM_SINGLE_CHUNK),
                                .capacity = 1,
                                .tree_count = 1,
                                .node_bytes = params->seed_bytes,
                                .expand = expand_seed_tree_level,
                                .context = hasher};
  hs_ggm_allocate_trees(&trees->seeds, arena, arena);
  trees->merkle = hs_arena_alloc(arena, 2 * params->M * params->digest_bytes);
  trees->skip = hs_arena_alloc(arena, params->M);
}

/* node k = H(8, k, 0, 0; left || right) */
static void hash_merkle_level(const mesquite_trees *trees, hs_ggm_node_range parents) {
  const size_t digest_bytes = trees->hasher->params->digest_bytes;
  for (size_t i = 0; i < parents.count; i++) {
    trees->hasher->tags[i] = mesquite_encode_tag(MESQUITE_MERKLE_TREE, parents.first + i, 0, 0);
  }
  hs_mesquite_hash_batch(
      trees->hasher,
      &(hs_keccak_batch){
          .parts[1] = {mesquite_get_merkle_node(trees, 2 * parents.first), 2 * digest_bytes,
                       2 * digest_bytes},
          .out = {mesquite_get_merkle_node(trees, parents.first), digest_bytes, digest_bytes},
          .count = parents.count,
          .skip = trees->skip + parents.first});
}

void hs_mesquite_compute_merkle_root(const mesquite_trees *trees, const uint16_t *executions,
                                     size_t count) {
  const hs_ggm_shape *shape = &trees->seeds.shape;
  for (size_t k = 0; k < shape->leaf_count; k++) {
    trees->skip[k] = k != 0;
  }
  for (size_t i = 0; i < count; i++) {
    for (size_t k = (shape->leaf_count + executions[i]) / 2; trees->skip[k]; k /= 2) {
      trees->skip[k] = 0;
    }
  }
  for (unsigned level = shape->depth; level-- > 0;) {
    hash_merkle_level(trees, hs_ggm_get_parent_range(shape, 0, level));
  }
}
