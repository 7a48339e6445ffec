#include "schemes/rainier_banquet/seed_trees.h"

#include "kernels/keccak_batch/keccak_batch.h"

constexpr unsigned CHUNK_DEPTH = 8;
constexpr unsigned LOW_MEMORY_CHUNK_DEPTH = 4;

/* Returns whether the subtree of `node`, which is `height` levels above the leaves, contains no
 * party. */
static bool is_node_absent(const mpc_seed_trees *trees, size_t node, unsigned height) {
  return node << height >= trees->ggm.shape.leaf_count + trees->hasher.mpc->N;
}

/* left || right = H(01 || seed || salt || e || v). The root has index v = 0 in the signature format
 * and index 1 in core/ggm_shape.h, so v = node - 1. */
static void expand_tree_level(const void *context, const hs_ggm_level *level) {
  const mpc_seed_trees *trees = context;
  const mpc_hasher *hasher = &trees->hasher;
  const size_t seed_bytes = hasher->mpc->seed_bytes;
  size_t item = 0;
  for (size_t tree_index = 0; tree_index < level->tree_count; tree_index++) {
    for (size_t i = 0; i < level->parents_per_tree; i++, item++) {
      const size_t node = hs_ggm_get_parent_index(level, tree_index, i);
      mpc_write_label(hasher, item, trees->first_repetition + tree_index, node - 1);
      hasher->skip[item] =
          (level->skip && level->skip[item]) || is_node_absent(trees, node, level->parent_height);
    }
  }
  hs_sponge prefix;
  hs_mpc_hash_init(&prefix, hasher->mpc, &(uint8_t){1}, 1);
  hs_hash_batch(&(hs_keccak_batch){.prefix = &prefix,
                                   .parts = {{level->parents, level->parent_stride, seed_bytes},
                                             {hasher->salt, 0, MPC_SALT_BYTES},
                                             mpc_get_labels(hasher, 0)},
                                   .out = {level->children, 2 * seed_bytes, 2 * seed_bytes},
                                   .count = item,
                                   .skip = hasher->skip},
                hasher->flags);
}

void hs_mpc_allocate_trees(mpc_seed_trees *trees, const mpc_params *mpc, hs_call *call) {
  hs_arena *arena = &call->arena;
  const bool low_memory = call->flags & HEADSIGN_LOW_MEMORY;
  const hs_ggm_shape shape =
      hs_ggm_make_shape((size_t)1 << mpc->depth, low_memory ? LOW_MEMORY_CHUNK_DEPTH : CHUNK_DEPTH);
  trees->all_resident = !low_memory && hs_ggm_get_chunk_count(&shape) == 1;
  const size_t tree_count = trees->all_resident ? mpc->tau : 1;
  trees->signature = nullptr;
  trees->ggm = (hs_ggm_trees){.shape = shape,
                              .capacity = tree_count,
                              .tree_count = tree_count,
                              .node_bytes = mpc->seed_bytes,
                              .expand = expand_tree_level,
                              .context = trees};
  hs_ggm_allocate_trees(&trees->ggm, arena, arena);
  trees->hidden_parties = hs_arena_alloc(arena, mpc->tau * sizeof *trees->hidden_parties);
  trees->roots = hs_arena_alloc(arena, mpc->tau * mpc->seed_bytes);
  trees->siblings = hs_arena_alloc(arena, tree_count * mpc_get_path_bytes(mpc));
  trees->hasher.mpc = mpc;
  trees->hasher.flags = call->flags;
  trees->hasher.labels = hs_arena_alloc(arena, (tree_count << shape.chunk_depth) * MPC_LABEL_BYTES);
  trees->hasher.skip = hs_arena_alloc(arena, tree_count << shape.chunk_depth);
  trees->leaves = nullptr;
}

/* Copies the sibling path `source` to `destination` in reverse order. A signature stores a path
 * from leaf to root, and core/ggm.h stores a path from root to leaf. */
static void reverse_seeds(const mpc_params *mpc, uint8_t *destination, const uint8_t *source) {
  const size_t seed_bytes = mpc->seed_bytes;
  for (size_t i = 0; i < mpc->depth; i++) {
    hs_copy_bytes(destination + i * seed_bytes, source + (mpc->depth - 1 - i) * seed_bytes,
                  seed_bytes);
  }
}

static bool is_sibling_absent(const mpc_seed_trees *trees, size_t e, unsigned height) {
  return is_node_absent(
      trees, ((trees->ggm.shape.leaf_count + trees->hidden_parties[e]) >> height) ^ 1, height);
}

/* Loads the signer's root seeds or the verifier's sibling paths, starting at `first_repetition`. */
static void load_roots_or_paths(mpc_seed_trees *trees, size_t first_repetition) {
  const mpc_params *mpc = trees->hasher.mpc;
  trees->first_repetition = first_repetition;
  if (!trees->signature) {
    hs_copy_bytes(trees->ggm.nodes, trees->roots + first_repetition * mpc->seed_bytes,
                  trees->ggm.tree_count * mpc->seed_bytes);
    return;
  }
  for (size_t tree_index = 0; tree_index < trees->ggm.tree_count; tree_index++) {
    reverse_seeds(mpc, trees->siblings + tree_index * mpc_get_path_bytes(mpc),
                  mpc_get_opening(trees->signature, first_repetition + tree_index, mpc).path);
  }
}

static void write_leaf_labels(const mpc_seed_trees *trees, size_t first_party) {
  const mpc_hasher hasher = trees->hasher;
  const size_t N = hasher.mpc->N;
  const size_t end = first_party + ((size_t)1 << trees->ggm.shape.chunk_depth);
  for (size_t e = trees->first_repetition, item = 0; item < mpc_get_resident_leaf_count(trees);
       e++) {
    const size_t hidden_party = trees->signature ? trees->hidden_parties[e] : N;
    for (size_t party = first_party; party < end; party++, item++) {
      mpc_write_label(&hasher, item, e, party);
      hasher.skip[item] = party >= N || party == hidden_party;
    }
  }
}

size_t hs_mpc_expand_seeds(mpc_seed_trees *trees, size_t e, size_t first_party) {
  const mpc_params *mpc = trees->hasher.mpc;
  if (!trees->all_resident || !trees->leaves) {
    if (first_party == 0) {
      load_roots_or_paths(trees, e);
    }
    const hs_ggm_opening paths = {.nodes = trees->siblings,
                                  .tree_stride = mpc_get_path_bytes(mpc),
                                  .hidden_leaves = trees->hidden_parties + e};
    trees->leaves = hs_ggm_expand_chunk(&trees->ggm, first_party >> trees->ggm.shape.chunk_depth,
                                        trees->signature ? &paths : nullptr);
    write_leaf_labels(trees, first_party);
  }
  return (e - trees->first_repetition) << mpc->depth;
}

bool hs_mpc_has_canonical_paths(const mpc_seed_trees *trees) {
  const mpc_params *mpc = trees->hasher.mpc;
  for (size_t e = 0; e < mpc->tau; e++) {
    const uint8_t *path = mpc_get_opening(trees->signature, e, mpc).path;
    for (unsigned height = 0; height < mpc->depth; height++) {
      if (is_sibling_absent(trees, e, height) &&
          !hs_ct_is_zero(path + height * mpc->seed_bytes, mpc->seed_bytes)) {
        return false;
      }
    }
  }
  return true;
}

const uint8_t *hs_mpc_open_trees(mpc_seed_trees *trees, uint8_t *signature,
                                 size_t first_repetition) {
  const mpc_params *mpc = trees->hasher.mpc;
  load_roots_or_paths(trees, first_repetition);
  const uint8_t *seeds =
      hs_ggm_open_trees(&trees->ggm, trees->hidden_parties + first_repetition, trees->siblings,
                        mpc_get_path_bytes(mpc), trees->all_resident);
  for (size_t tree_index = 0; tree_index < trees->ggm.tree_count; tree_index++) {
    uint8_t *path = mpc_get_opening(signature, first_repetition + tree_index, mpc).path;
    reverse_seeds(mpc, path, trees->siblings + tree_index * mpc_get_path_bytes(mpc));
    for (unsigned height = 0; height < mpc->depth; height++) {
      if (is_sibling_absent(trees, first_repetition + tree_index, height)) {
        hs_zero_bytes(path + height * mpc->seed_bytes, mpc->seed_bytes);
      }
    }
  }
  return seeds;
}
